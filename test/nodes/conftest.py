import pytest
import rclpy
from rclpy.signals import SignalHandlerOptions

from nodes.rig import Rig


@pytest.fixture(scope="package", autouse=True)
def _ros():
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    yield
    rclpy.shutdown()


@pytest.fixture(scope="module")
def models():
    """A namespace with the model nodes in it."""
    rig = Rig()
    try:
        rig.start("generator", device="cpu")
        rig.start("ranker")
        yield rig
    finally:
        rig.close()


@pytest.fixture
def served(models):
    """A fresh person and robot in that namespace. The test starts its own clarifier."""
    rig = Rig(models.namespace)
    rig.serve()
    yield rig
    rig.close()


@pytest.fixture
def bare():
    """A namespace with nothing running in it."""
    rig = Rig()
    yield rig
    rig.close()
