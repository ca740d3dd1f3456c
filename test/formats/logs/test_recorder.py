import pytest

from formats.logs.samples import asks, builds, conversation, fails, ignores, reads_back


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        (builds(), "planned"),
        (asks(), "asked"),
        (reads_back(), "read back"),
        (ignores(), "ignored"),
        (ignores("count red", "There is one."), "replied"),
        (ignores("stop"), "stopped"),
        (ignores("cancel", "All right."), "withdrawn"),
        (fails(), "error"),
    ],
)
def test_each_verdict_has_its_outcome(result, outcome):
    assert conversation(("words", result))[0].outcome == outcome


@pytest.mark.parametrize(
    ("before", "corrects", "expected"),
    [
        ([asks()], False, ("blue", False)),
        ([asks()], True, ("blue", True)),
        ([asks(), ignores(), fails(), ignores("count red", "One.")], False, ("blue", False)),
        ([builds()], False, (None, True)),
        ([builds(), asks(), ignores("stop")], False, (None, True)),
    ],
)
def test_words_that_continue_answer_an_open_question_or_else_correct(before, corrects, expected):
    steps = [("words", result) for result in before]
    last = conversation(*steps, ("blue", builds(continued=True, corrects=corrects)))[-1]
    assert (last.answer, last.correction) == expected


def test_what_caused_an_error_is_logged_within_bounds():
    long, odd = conversation(("x" * 10**6, fails()), (None, fails()), scene="no scene")
    assert (len(long.words), odd.words, odd.scene) == (1000, "None", None)
