"""The words that stop the robot."""

import pytest

from iglu_clarifier.core.dialogue.stop import is_stop


@pytest.mark.parametrize(
    "text",
    [
        "Stop!",
        "HALT",
        "no, stop",
        "no no no wait please just stop",
        "Stop, that is the wrong block there.",
    ],
)
def test_a_stop_word_stops(text):
    assert is_stop(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Don't stop.",
        "Don\u2019t stop.",
        "do not stop",
        "Build a row to the east and stop at the edge.",
    ],
)
def test_a_negated_or_buried_stop_word_does_not(text):
    assert not is_stop(text)
