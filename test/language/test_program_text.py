"""Program text and its one spelling."""

import pytest

from iglu_clarifier.errors import InputError
from iglu_clarifier.language.program_text import read_program


@pytest.mark.parametrize(
    "text",
    [
        "face south ; place tower 3 ? above the leftmost red ; remove the green column",
        "place wall 3 by 2 red at back left corner going east by up",
        "place enough matching at ground 2 cells east of it until level the top red",
        "remove the red touching ( the blue ) in north edge",
        "move all second top not ground red blue line sized 3 by ?",
        "remove the red namely the eastern",
        "answer tower 3 blocks blue at southwest corner going up pick the eastern",
        "instead yellow",
        "none",
        "unknown",
        "cancel",
        "stop",
    ],
)
def test_a_canonical_text_is_spelled_back(text):
    assert str(read_program(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "place 1 chartreuse at center",
        "remove",
        f"remove {'9' * 13}",
        "remove all" + " red" * 200,
    ],
)
def test_other_text_is_an_input_error(text):
    with pytest.raises(InputError):
        read_program(text)
