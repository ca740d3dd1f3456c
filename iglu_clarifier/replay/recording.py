"""Which topics a bag needs."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.settings import Spec
from iglu_clarifier.speech import stacks as speech

OUTPUTS = (
    "verdict",
    "outcome",
    "question",
    "say",
    "scene",
    "markers",
    "/diagnostics",
    "/clock",
)


def play_flags(
    parameter_file: str | Path, namespace: str, recorded: Collection[str], delay: str = "0"
) -> list[str]:
    """For `ros2 bag play` of a bag with the `recorded` topics. Humble's has no --regex."""
    pattern = topic_pattern(parameter_file, namespace)
    if not (inputs := sorted(name for name in recorded if re.search(pattern, name))):
        raise InputError(
            "the bag has none of the clarifier's inputs; give its namespace and params_file. "
            f"It has: {', '.join(sorted(recorded))}"
        )
    seconds = Spec(0.0, "", bounds=(0.0, 3600.0)).checked("delay", delay)
    flags = ["--delay", str(seconds)] if seconds else []  # rosbag2 refuses a delay of 0.
    # A simulation's stamps are on its own clock, not on the recorder's.
    if "/clock" in recorded:
        return [*flags, "--topics", *inputs, "/clock"]
    return [*flags, "--clock", "--topics", *inputs]


def topic_pattern(parameter_file: str | Path, namespace: str, others: Sequence[str] = ()) -> str:
    """A regular expression for rosbag2, which matches the clarifier's inputs and `others`."""
    values = read_parameters(parameter_file, "clarifier", namespace)
    names = [
        values["blocks.topic"],
        "/tf",
        "/tf_static",
        "pointed_command",
        "clicked_point",
        *others,
    ]
    for source in speech.chosen(values, "speech.input", speech.INPUTS):
        if speech.VOICE in source.name:
            names.append(source.name.partition(speech.VOICE)[0] + "tracked")
        if not speech.is_action(source):
            names.append(source.name)
    prefix = f"/{namespace.strip('/')}/".replace("//", "/")
    full = (re.escape(name if name.startswith("/") else prefix + name) for name in names)
    return f"^({'|'.join(full)})$".replace(re.escape(speech.VOICE), "[^/]+")
