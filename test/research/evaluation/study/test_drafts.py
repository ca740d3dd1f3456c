import json

import pytest
from formats.logs.samples import ON_RED, asks, builds, conversation, ignores, puzzled, reads_back

from iglu_clarifier.research.evaluation.study.dialogues import dialogues_of
from iglu_clarifier.research.evaluation.study.drafts import draft_lessons
from research.evaluation.study.week import HAT

UNKNOWN, RESTATED = (HAT, puzzled()), (ON_RED, builds())
ODD = {"unaccounted": ("hat",)}
UNDO = ("undo", builds("undo"))


def drafted(*conversations):
    dialogues = [each for steps in conversations for each in dialogues_of(conversation(*steps))]
    return [json.loads(line) for line in draft_lessons(dialogues)]


@pytest.mark.parametrize(
    "steps",
    [
        [UNKNOWN, RESTATED],
        [(HAT, ignores()), RESTATED],
        [(HAT, reads_back(**ODD)), ("no", ignores("cancel", continued=True)), RESTATED],
        [(HAT, builds(**ODD)), UNDO, RESTATED],
        [UNKNOWN, ("Oh dear.", ignores()), (ON_RED, asks()), ("left", builds(continued=True))],
        [("Nice weather.", ignores()), UNKNOWN, RESTATED, RESTATED],
    ],
)
def test_words_that_came_to_nothing_mean_the_command_that_followed(steps):
    assert drafted(steps) == [{"said": HAT, "means": ON_RED, "times": 1}]


@pytest.mark.parametrize(
    "conversations",
    [
        [[UNKNOWN], [RESTATED]],
        [[UNKNOWN, 120, RESTATED]],
        [[UNKNOWN, RESTATED, UNDO]],
        [[UNKNOWN, RESTATED, ("no, yellow", builds(continued=True))]],
        [[UNKNOWN, (ON_RED, asks())]],
        [[UNKNOWN, ("Remove the green block.", builds())]],
        [[UNKNOWN, (HAT.lower(), builds())]],
        [[UNKNOWN, ("Pop a blue hat on the red.", builds(**ODD))]],
        [[(HAT, reads_back(**ODD)), ("yes", builds(continued=True)), RESTATED]],
        # It was understood, and lacked a colour. A lesson would teach the parser to guess one.
        [[("Put a block on the red block.", asks()), RESTATED]],
    ],
)
def test_no_lesson_is_drafted_where_the_next_command_is_no_safe_meaning(conversations):
    assert drafted(*conversations) == []


def test_each_phrase_gets_its_commonest_meaning():
    other = ("Replace the red block with a blue one.", builds())
    found = drafted([UNKNOWN, other], [UNKNOWN, RESTATED], [(HAT.upper(), puzzled()), RESTATED])
    assert found == [{"said": HAT, "means": ON_RED, "times": 2}]
