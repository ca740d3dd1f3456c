import pytest

from iglu_clarifier.language.numbers import in_digits


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("Move it one hundred and fifty millimetres.", "Move it 150 millimetres."),
        ("the red one ninety mm", "the red one 90 mm"),
        ("the red one seventy five mm, or Seventy-Five", "the red one 75 mm, or 75"),
        ("by a hundred and fifty mm, or one and 1/2 inches", "by 150 mm, or 1.5 inches"),
        ("two point five cm", "2.5 cm"),
        ("1/2 inch, 1 1/4 inches or 2\N{VULGAR FRACTION ONE HALF}", "0.5 inch, 1.25 inches or 2.5"),
        ("twenty, one by one", "twenty, one by one"),
        ("the twenty-first, on 1/2/2024, with 3/0", "the twenty-first, on 1/2/2024, with 3/0"),
    ],
)
def test_only_what_the_parser_would_misread_becomes_digits(said, read):
    assert in_digits(said) == read
