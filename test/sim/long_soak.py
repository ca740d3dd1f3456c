"""Each node of the whole robot is killed in turn, at seeded moments of a build."""

import random
from contextlib import closing

import pytest
from helpers import ROOT

from iglu_clarifier.sim.startup import simulation
from sim.placement import faults, pieces
from sim.scattered import ScatteredTable

START = pieces({"red": "-150 -60 20", "blue": "60 40 -15", "green": "170 -150 30"})
ORDER, DONE = "Put the red block on the blue block.", {"red": "on blue"}
# Simulated seconds: the build takes about the first, and no one motion as long as the second.
BUILD, MOTION = 14.0, 4.0
KILLS = [
    (node, round(random.Random(f"{node} {part}").uniform(part, part + 1) * BUILD / 4, 1))
    for part in range(4)
    for node in ("arm", "camera", "clarifier", "generator")
]


@pytest.fixture(scope="module")
def robot(gazebo):
    with (
        simulation(ROOT / "config/sim.yaml", {"gui": False}, "table") as stack,
        closing(ScatteredTable(stack.person, has_camera=True)) as table,
    ):
        yield stack, table


@pytest.mark.parametrize(("node", "seconds"), KILLS)
def test_a_kill_moves_nothing_wrongly_and_the_work_goes_on(robot, node, seconds):
    stack, table = robot
    person = stack.person
    table.lay_out(START)
    table.wait_until_seen()
    start, verdict = table.pieces, table.order(ORDER, lambda plan: table.would_give(plan, DONE))
    table.pass_time(seconds)
    stack.restart(node)
    if node != "clarifier":
        outcome = person.outcome_of(verdict)
        print(outcome.status, outcome.message)
        assert outcome.status != "succeeded" or not faults(DONE, start, start, table.pieces)
    person.wait_until_healthy(node)
    table.pass_time(MOTION)

    others = {name: start[name] for name in ("blue", "green")}
    assert not faults({}, others, others, {name: table.pieces[name] for name in others})
    if node == "arm" and (held := table.now.held):
        handle = table.send(table.goal())
        assert "Please take it from me" in table.result_of(handle).error_msg
        assert table.now.held.id == held.id
        table.hand.remove(held.id)
        table.pass_time(1.0)

    table.lay_out(START)
    table.wait_until_seen()
    person.wait_until_ready()
    verdict = table.order(ORDER, lambda plan: table.would_give(plan, DONE))
    assert person.outcome_of(verdict).status == "succeeded"
    table.judge(DONE)
