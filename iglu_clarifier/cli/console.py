"""`iglu-clarifier console`."""

from __future__ import annotations

import sys
import threading
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from iglu_clarifier import console
from iglu_clarifier.clarifier import library_options
from iglu_clarifier.console.browser import opened
from iglu_clarifier.console.server import serving
from iglu_clarifier.console.virtual_table import VirtualTable
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.settings import Serving, Settings

_SAMPLE = Path(console.__file__).with_name("sample.yaml")


def run(arguments: Namespace) -> int:
    settings, where = Settings.of(vars(arguments)), Serving.of(vars(arguments))
    file = _SAMPLE if arguments.scene is None else arguments.scene
    options = library_options(settings)
    check_calibration(options.calibration, settings)
    table = VirtualTable(load_scene(file, vocabulary=settings.vocabulary), options)
    with (
        closing(table),
        serving(table, table, where) as address,
        ExitStack() as later,
    ):
        print(address, flush=True)
        if not arguments.no_browser:
            later.enter_context(opened(address))
        table.load_models(lambda: Pipeline.load(settings, options.rank != "never"))
        print("Ready. Ctrl-C ends it.", file=sys.stderr)
        threading.Event().wait()
    return 0
