import pytest
import rclpy
from rclpy.signals import SignalHandlerOptions

from nodes.rig import Rig


@pytest.fixture(scope="package", autouse=True)
def _ros():
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    yield
    rclpy.shutdown()


@pytest.fixture
def bare():
    """A namespace with nothing running in it."""
    rig = Rig()
    yield rig
    rig.close()
