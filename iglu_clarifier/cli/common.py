"""What `ask`, `chat` and `batch` share."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from typing import Any

from iglu_clarifier.clarifier import Clarifier
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.errors import printable
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.formats.presets import preset
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.scene.drawing import draw, plan_text
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.settings import Settings


def load_clarifier(arguments: Namespace) -> Clarifier:
    """Each of the library's arguments is a flag of the same name."""
    names = Settings.specs()
    given = {k: v for k, v in vars(arguments).items() if k in names and v is not None}
    return Clarifier(**given)


def start_scene(arguments: Namespace) -> Scene:
    return (
        Scene()
        if arguments.scene is None
        else load_scene(arguments.scene, vocabulary=arguments.vocabulary)
    )


def show_scene(scene: Scene) -> None:
    print(draw(scene, colored=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))


def show_verdict(verdict: Verdict) -> None:
    print(f"{verdict.decision} ({verdict.category}), p(ask) {verdict.ask_probability:.2f}")
    details = {
        "program": verdict.program,
        "plan": verdict.plan and plan_text(verdict.plan),
        "proposal": verdict.proposal and plan_text(verdict.proposal),
        "question": verdict.question,
        "choices": " | ".join(verdict.choices),
        "reply": verdict.reply,
        "best bank question": verdict.question and verdict.ranking and verdict.ranking[0].text,
    }
    for name, text in details.items():
        if text:
            print(f"  {name}: {printable(str(text))}")


def node_parameters(arguments: Namespace, node: str) -> dict[str, Any]:
    """As the launch file would give them, with `--params-file`, `--arm` and `--camera`."""
    named = ((device, getattr(arguments, device)) for device in ("arm", "camera"))
    presets = [preset(device, name) for device, name in named if name]
    return read_parameters(arguments.params_file, node, arguments.namespace, presets)
