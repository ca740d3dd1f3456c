"""Plays an entry of table_dialogues.yaml."""

import math
from pathlib import Path

import yaml

from sim.placement import UNMOVED, pieces
from sim.table import described

_FILE = Path(__file__).with_name("table_dialogues.yaml")
DIALOGUES, PLANK_DIALOGUES = map(
    yaml.safe_load(_FILE.read_text()).get, ("dialogues", "with a plank")
)


def play(table, dialogue):
    table.lay_out(pieces(dialogue["start"]), **dialogue.get("settings", {}))
    table.wait_until_seen()
    for step in dialogue["steps"]:
        (_build if "then" in step else _talk)(table, step)


def _build(table, step):
    verdict = table.order(step["say"], lambda plan: table.would_give(plan, step["then"]))
    outcome = table.person.outcome_of(verdict)
    assert outcome.status == "succeeded", outcome.message
    table.judge(step["then"])


def _talk(table, step):
    cup, verdict = table.now.tool, table.say(step["say"])
    proposal, said = verdict.proposal, described(verdict)
    assert not verdict.goal_sent and not verdict.error_code, said
    if "proposes" in step:
        assert proposal and table.would_give(proposal, step["proposes"]), said
    if "asks" in step:
        assert (verdict.decision, verdict.category, proposal) == ("ask", step["asks"], []), said
    table.judge({})
    assert math.dist(cup, table.now.tool) < UNMOVED
