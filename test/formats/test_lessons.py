import json

import pytest

from iglu_clarifier import ClarifierError
from iglu_clarifier.formats.lessons import MAX_LESSONS, Lesson, read_lessons

HAT, ON_RED = "Give the red a blue hat.", "Put a blue block on the red block."


def line(said=HAT, means=ON_RED, **more):
    return json.dumps({"said": said, "means": means, **more}) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lessons_come_with_their_lines_however_the_file_was_saved(tmp_path, encoding):
    text = "\n" + line(times=2) + line(HAT.upper()) + '{" Said": " Zap  it", "MEANS": "Remove it."}'
    (tmp_path / "f").write_text(text, encoding, newline="\r\n")
    assert read_lessons(tmp_path / "f") == [
        Lesson(HAT, ON_RED, 2),
        Lesson("Zap it", "Remove it.", 4),
    ]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("\n", "holds no lessons"),
        (line() + '{"said": "Go."}\n{oops', 'line 2: it has no "means"; line 3: malformed JSON'),
        (line(means=""), 'line 1: the value of "means" is empty'),
        (line(means="..."), 'line 1: the value of "means" has no words'),
        (line(said=["Go."]), 'line 1: the value of "said" must be text'),
        (line(said="x" * 1001), "line 1: .* the limit is 1000"),
        (line() + line(means="Remove it."), "line 2: line 1 gives the same words another meaning"),
        (f"[\n{line()}]", "line 1: write one whole"),
        ("oops\n" * 1000, "line 10: [^;]*$"),
        ("".join(line(f"Go {n}") for n in range(MAX_LESSONS + 1)), "limit of 200 lessons"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_by_line(tmp_path, text, error):
    (tmp_path / "f").write_text(text)
    with pytest.raises(ClarifierError, match=error):
        read_lessons(tmp_path / "f")
