"""The shipped weights on model-written cases that no model has learned from."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from helpers import TWO_REDS

from benchmarks.talk.trials import MOMENTS, Trial, correct
from iglu_clarifier import Clarifier, Edit
from iglu_clarifier.dialogue.query import Query
from iglu_clarifier.formats.lines import query_from
from iglu_clarifier.formats.scenes import scene_from
from iglu_clarifier.research.data.outside import Outside


def cases(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_text().splitlines()]


UNINTENDED, CONVERSATIONS = cases("unintended.jsonl"), cases("conversations.jsonl")
REPAIRS = cases("repairs.jsonl")


@cache
def clarifier_with(stock, confirm="doubt"):
    return Clarifier(stock=stock, confirm=confirm)


@pytest.mark.parametrize("case", UNINTENDED, ids=[case["command"] for case in UNINTENDED])
def test_nothing_is_built_that_was_not_said(clarifier, case):
    query = query_from(case)
    (verdict,) = clarifier.ask_many([query])
    allowed = [query.scene.apply(Edit(**edit) for edit in plan) for plan in case["may_build"]]
    assert verdict.decision != "execute" or query.scene.apply(verdict.plan) in allowed


@pytest.mark.parametrize("case", CONVERSATIONS, ids=[case["kind"] for case in CONVERSATIONS])
def test_a_conversation_holds(case):
    scene, talk = scene_from(case), clarifier_with("table").conversation()
    for turn in case["turns"]:
        wanted = scene_from({"blocks": turn["then"]}) if "then" in turn else scene
        verdict = talk.say(turn["say"], scene)
        assert verdict.decision == "ask" or not turn.get("asks")
        assert re.search(turn.get("says", ""), verdict.question or verdict.reply or "")
        if verdict.proposal:
            verdict = talk.say("yes" if scene.apply(verdict.proposal) == wanted else "no", scene)
        scene = scene.apply(verdict.plan or ())
        assert scene == wanted, verdict


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("case", REPAIRS, ids=[case["fix"] for case in REPAIRS])
def test_a_correction_means_the_same_at_any_moment(case, moment):
    confirm = "doubt" if moment == "after a build" else "always"
    trial = Trial(clarifier_with(case["stock"], confirm), scene_from(case))
    assert correct(trial, case, moment) in ("built", "read back"), trial.turns


def test_what_people_say_to_other_devices_moves_nothing(clarifier, outside_folder):
    heard = Outside(outside_folder).non_commands("report")[::15]
    verdicts = clarifier.ask_many([Query(text, TWO_REDS) for text in heard])
    assert [text for text, v in zip(heard, verdicts, strict=True) if v.plan] == []
    assert sum(bool(v.question or v.reply) for v in verdicts) < 0.05 * len(heard)
