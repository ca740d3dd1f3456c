import re

from helpers import ROOT

from iglu_clarifier.wiring.recording import topic_pattern

INPUTS = {"/arm/blocks", "/arm/command", "/tf_static"}
INPUTS |= {"/arm/humans/voices/ada/speech", "/arm/humans/voices/tracked"}
OUTPUTS = {"/arm/verdict", "/arm/outcome", "/clock"}
OTHERS = {"/blocks", "/arm/blocks/image", "/arm/humans/voices/ada/audio"}


def test_a_recording_has_inputs_and_outputs_and_a_playback_only_the_inputs():
    def matched(with_outputs):
        pattern = topic_pattern(ROOT / "config/speech/ros4hri.yaml", "arm", with_outputs)
        return {topic for topic in INPUTS | OUTPUTS | OTHERS if re.search(pattern, topic)}

    assert (matched(True), matched(False)) == (INPUTS | OUTPUTS, INPUTS)
