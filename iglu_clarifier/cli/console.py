"""`iglu-clarifier console`."""

from __future__ import annotations

import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from iglu_clarifier import console
from iglu_clarifier.cli.common import load_clarifier
from iglu_clarifier.console.server import serving
from iglu_clarifier.console.tabletop import Tabletop
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.settings import Serving, Settings

_SAMPLE = Path(console.__file__).with_name("sample.yaml")


def run(arguments: Namespace) -> int:
    settings, where = Settings.of(vars(arguments)), Serving.of(vars(arguments))
    file = _SAMPLE if arguments.scene is None else arguments.scene
    tabletop = Tabletop(load_scene(file, vocabulary=settings.vocabulary), settings)
    with closing(tabletop), serving(tabletop, tabletop, where) as address:
        print(address, flush=True)
        if not arguments.no_browser:
            # Opening waits for some browsers to end.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        tabletop.load_models(lambda: load_clarifier(arguments))
        print("Ready. Ctrl-C ends it.", file=sys.stderr)
        threading.Event().wait()
    return 0
