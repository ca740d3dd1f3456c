"""`iglu-clarifier chat`."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import suppress

from iglu_clarifier.cli.common import load_clarifier, show_scene, show_verdict, start_scene
from iglu_clarifier.errors import ClarifierError, printable


def run(arguments: Namespace) -> int:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives `input` its history and editing
    scene = start_scene(arguments)
    conversation = load_clarifier(arguments).conversation()
    show_scene(scene)
    print("North is up. Type a command; Ctrl-D ends.", file=sys.stderr)
    while True:
        try:
            text = input("> ")
            if not text.strip():
                continue
            verdict = conversation.say(text, scene)
        except EOFError:
            print()
            return 0
        except (ClarifierError, UnicodeDecodeError) as error:
            print(f"error: {printable(str(error))}", file=sys.stderr)
            continue
        show_verdict(verdict)
        if verdict.plan:
            scene = scene.apply(verdict.plan)
            show_scene(scene)
