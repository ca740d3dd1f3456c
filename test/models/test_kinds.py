"""The shipped weights on model-written cases that no model has learned from."""

import json
import re
from pathlib import Path

import pytest
from helpers import TWO_REDS

from iglu_clarifier import Clarifier, Edit
from iglu_clarifier.dialogue.query import Query
from iglu_clarifier.formats.lines import query_from
from iglu_clarifier.formats.scenes import scene_from
from iglu_clarifier.research.data.outside import Outside


def cases(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_text().splitlines()]


UNINTENDED, CONVERSATIONS = cases("unintended.jsonl"), cases("conversations.jsonl")


@pytest.fixture(scope="module")
def at_a_table():
    return Clarifier(require_plan=True, gravity=True, stock="table")


@pytest.mark.parametrize("case", UNINTENDED, ids=[case["command"] for case in UNINTENDED])
def test_nothing_is_built_that_was_not_said(clarifier, case):
    query = query_from(case)
    (verdict,) = clarifier.ask_many([query])
    allowed = [query.scene.apply(Edit(**edit) for edit in plan) for plan in case["may_build"]]
    assert verdict.decision != "execute" or query.scene.apply(verdict.plan) in allowed


@pytest.mark.parametrize("case", CONVERSATIONS, ids=[case["kind"] for case in CONVERSATIONS])
def test_a_conversation_holds(at_a_table, case):
    scene, talk = scene_from(case), at_a_table.conversation()
    for turn in case["turns"]:
        wanted = scene_from({"blocks": turn["then"]}) if "then" in turn else scene
        verdict = talk.say(turn["say"], scene)
        assert verdict.decision == "ask" or not turn.get("asks")
        assert re.search(turn.get("says", ""), verdict.question or verdict.reply or "")
        if verdict.proposal:
            verdict = talk.say("yes" if scene.apply(verdict.proposal) == wanted else "no", scene)
        scene = scene.apply(verdict.plan or ())
        assert scene == wanted, verdict


def test_what_people_say_to_other_devices_moves_nothing(clarifier, outside_folder):
    heard = Outside(outside_folder).non_commands("report")[::15]
    verdicts = clarifier.ask_many([Query(text, TWO_REDS) for text in heard])
    assert [text for text, v in zip(heard, verdicts, strict=True) if v.plan] == []
    assert sum(bool(v.question or v.reply) for v in verdicts) < 0.05 * len(heard)
