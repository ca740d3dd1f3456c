"""Plays an entry of dialogues.yaml."""

import math
from pathlib import Path

import yaml

from iglu_clarifier.sim.layout import FRAME
from sim.grid import cells
from sim.placement import UNMOVED
from sim.table import described

DIALOGUES = yaml.safe_load(Path(__file__).with_name("dialogues.yaml").read_text())


def play(table, dialogue):
    table.lay_out(cells(dialogue["start"]), **dialogue.get("settings", {}))
    for step in dialogue["steps"]:
        if "move" in step:
            table.move(*map(tuple, step["move"]))
            table.pass_time(0.2)
            table.wait_until_seen({FRAME.cell_at(b.position): b.color for b in table.now.on_grid})
        else:
            _say(table, step, cells(step.get("means", dialogue["end"])))
    error = table.judge(cells(dialogue["end"]))
    print(f"worst error {error * 1000:.2f} mm")


def _say(table, step, meant):
    person, cup = table.person, table.now.tool
    if "asks" in step:
        verdict = table.say(step["say"])
        assert (verdict.decision, verdict.category) == ("ask", step["asks"]), described(verdict)
        table.pass_time(0.3)
        assert math.dist(cup, table.now.tool) < UNMOVED
        return
    verdict = table.build(step["say"], meant)
    if "stop_at" in step:
        table.wait_until_carrying(step["stop_at"])
        person.say("Stop!")
    outcome = person.outcome_of(verdict)
    assert outcome.status == ("cancelled" if "stop_at" in step else "succeeded"), outcome.message
    table.pass_time(0.6)
