"""`iglu-clarifier download`."""

from __future__ import annotations

from argparse import Namespace

from iglu_clarifier.models.adapter import Adapter
from iglu_clarifier.models.cache import cache_root
from iglu_clarifier.models.hub import BART, ENCODER, fetch
from iglu_clarifier.models.runtime.engine import installed_runtimes
from iglu_clarifier.models.runtime.interface import Compute
from iglu_clarifier.models.runtime.store import bart_folder, encoder_folder


def run(arguments: Namespace) -> int:
    runtime = installed_runtimes(Compute(arguments.runtime))[0]
    for source in (BART, ENCODER):
        fetch(source)
    for task in ("generator", "parser"):
        bart_folder(Adapter.open(task), runtime)
    if runtime == "ctranslate2":
        encoder_folder()
    print(f"The models are ready for {runtime}, in {cache_root()}")
    return 0
