import ast
import re
import sys

import pytest
from helpers import ROOT

from iglu_clarifier import ClarifierError
from iglu_clarifier.replay import recording

PARAMETERS = ROOT / "config/speech/ros4hri.yaml"
INPUTS = {"/arm/blocks", "/arm/command", "/tf_static"}
INPUTS |= {"/arm/humans/voices/ada/speech", "/arm/humans/voices/tracked"}
OUTPUTS = {"/arm/verdict", "/arm/outcome", "/clock"}
OTHERS = {"/blocks", "/arm/blocks/image", "/arm/humans/voices/ada/audio"}


def matched(pattern):
    return {topic for topic in INPUTS | OUTPUTS | OTHERS if re.search(pattern, topic)}


def test_a_recording_has_inputs_and_outputs():
    assert (
        matched(recording.topic_pattern(PARAMETERS, "arm", recording.OUTPUTS)) == INPUTS | OUTPUTS
    )


def test_a_playback_has_only_the_inputs_and_one_clock():
    flags = recording.play_flags(PARAMETERS, "arm", INPUTS | OTHERS)
    assert flags == ["--clock", "--topics", *sorted(INPUTS)]
    flags = recording.play_flags(PARAMETERS, "arm", INPUTS | OUTPUTS | OTHERS)
    assert flags == ["--topics", *sorted(INPUTS), "/clock"]


def test_a_playback_that_cannot_work_is_refused():
    with pytest.raises(ClarifierError, match="none of the clarifier's inputs"):
        recording.play_flags(PARAMETERS, "arm", OUTPUTS)


def test_a_namespaces_own_transforms_are_recorded():
    assert re.search(recording.topic_pattern(PARAMETERS, "arm"), "/arm/tf_static")


@pytest.mark.parametrize("name", ["play", "record", "clarifier", "sim"])
def test_a_launch_file_imports_only_what_ros_brings(name):
    tree = ast.parse((ROOT / f"launch/{name}.launch.py").read_text())
    modules = {n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)}
    modules |= {a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names}
    packages = {module.partition(".")[0] for module in modules}
    assert packages - sys.stdlib_module_names <= {"launch", "launch_ros", "yaml"}
