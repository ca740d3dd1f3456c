"""The console's page, in a real browser, with the simulated robot."""

import math
from contextlib import closing

import pytest
from console.page import Page
from helpers import ROOT

from iglu_clarifier.sim.startup import simulation
from sim.grid import Grid, cells
from sim.placement import UNMOVED

START = cells("red 0 0 0")


@pytest.fixture(scope="module")
def shown(gazebo, browser):
    addresses = []
    with (
        simulation(ROOT / "config/sim.yaml", {"gui": False}, on_page=addresses.append) as stack,
        closing(Grid(stack.person)) as table,
    ):
        yield table, Page(browser, addresses[0])


@pytest.fixture
def building(shown):
    """The table and the page while the second block is carried, and the outcomes before that."""
    table, page = shown
    table.lay_out(START)
    since = len(table.person.outcomes)
    page.say("Stack two blue blocks on the red block.")
    table.wait_until_carrying(2)
    return table, page, since


def outcomes(table, since, count):
    person = table.person
    person.wait_for("the builds", lambda: len(person.outcomes) >= since + count)
    return [outcome.status for outcome in person.outcomes[since:]]


def test_stop_halts_a_build_and_undo_takes_back_what_was_done(building):
    table, page, since = building
    page.find("#stop").click()
    assert outcomes(table, since, 1) == ["cancelled"]
    cup = table.now.tool
    table.judge(cells("red 0 0 0, blue 0 0 1"))
    assert math.dist(cup, table.now.tool) < UNMOVED
    heard = len(table.person.verdicts)
    page.find("#undo").click()
    (verdict,) = table.person.wait_for("a verdict", lambda: table.person.verdicts[heard:])
    if verdict.proposal:
        page.press("yes", "#choices")
    else:
        assert verdict.goal_sent
    assert outcomes(table, since, 2) == ["cancelled", "succeeded"]
    assert [block.color for block in table.now.on_grid if block.position[2] > 0.05] == []


def test_undo_during_a_build_ends_with_the_table_as_it_was(building):
    table, page, since = building
    page.find("#undo").click()
    assert outcomes(table, since, 2)[-1] == "succeeded"
    table.judge(START)
