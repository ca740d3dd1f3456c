from contextlib import closing

import pytest
from helpers import ROOT

from iglu_clarifier.sim.gazebo.install import find
from iglu_clarifier.sim.startup import simulation
from sim.grid import Grid
from sim.scattered import ScatteredTable


@pytest.fixture(scope="session")
def gazebo():
    if find() is None:
        pytest.skip("the gz-sim9 package is absent: run `make gazebo`")


@pytest.fixture(scope="module")
def table(gazebo):
    """One simulator for all the tests of a module."""
    with (
        simulation(ROOT / "config/sim.yaml", {"gui": False}) as stack,
        closing(Grid(stack.person)) as table,
    ):
        yield table


@pytest.fixture(scope="module")
def scattered(gazebo):
    """The same, with `stock: table`."""
    with (
        simulation(ROOT / "config/sim.yaml", {"gui": False}, "table", true_poses=True) as stack,
        closing(ScatteredTable(stack.person)) as table,
    ):
        yield table


@pytest.fixture(scope="module")
def filmed(gazebo):
    """The same, with the camera node in place of the simulator's poses."""
    with (
        simulation(ROOT / "config/sim.yaml", {"gui": False}, "table") as stack,
        closing(ScatteredTable(stack.person, has_camera=True)) as table,
    ):
        yield table
