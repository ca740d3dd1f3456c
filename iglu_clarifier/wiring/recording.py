"""Which topics a bag needs."""

from __future__ import annotations

import re
from pathlib import Path

from iglu_clarifier.wiring import speech
from iglu_clarifier.wiring.parameter_file import read_parameters

_OUTPUTS = ("verdict", "outcome", "question", "say", "scene", "markers", "/diagnostics", "/clock")


def topic_pattern(parameter_file: str | Path, namespace: str, with_outputs: bool) -> str:
    """A regular expression for rosbag2, which matches the clarifier's inputs."""
    values = read_parameters(parameter_file, "clarifier", namespace)
    names = [values["blocks.topic"], "/tf", "/tf_static", *(_OUTPUTS if with_outputs else ())]
    for source in speech.chosen(values, "speech.input", speech.INPUTS):
        if speech.VOICE in source.name:
            names.append(source.name.partition(speech.VOICE)[0] + "tracked")
        if not speech.is_action(source):
            names.append(source.name)
    prefix = f"/{namespace.strip('/')}/".replace("//", "/")
    full = (re.escape(name if name.startswith("/") else prefix + name) for name in names)
    return f"^({'|'.join(full)})$".replace(re.escape(speech.VOICE), "[^/]+")
