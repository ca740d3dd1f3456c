"""The nodes, started as the release started them, have its topics, services and parameters."""

from contextlib import suppress

import pytest
import rclpy
from helpers import ONE_RED, ROOT
from nodes.rig import Rig
from rclpy.signals import SignalHandlerOptions

from iglu_clarifier import ClarifierError
from release import graph
from release.surface import released

STORED = ROOT / "test/release/stored/0.1.0/parameters.yaml"


@pytest.fixture
def rig():
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    rig = Rig()
    yield rig
    rig.close()
    rclpy.shutdown()


@pytest.mark.parametrize("file", ["the released one", "an empty one"])
def test_every_released_name_is_there_with_its_type_and_default(rig, tmp_path, file):
    (empty := tmp_path / "empty.yaml").write_text("/**: {ros__parameters: {use_sim_time: false}}")
    for node in graph.NODES:
        rig.start(node, empty if file == "an empty one" else STORED)
    rig.show(ONE_RED)
    rig.person.wait_until_ready()
    with suppress(ClarifierError):  # Discovery lags, and the assertion names what never came.
        rig.retry(lambda: released("endpoints") <= graph.endpoints(rig.person))
    assert released("endpoints") - graph.endpoints(rig.person) == set()
    assert released("parameters") - set(graph.parameters(rig.person)) == set()
