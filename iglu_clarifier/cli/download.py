"""`iglu-clarifier download`."""

from __future__ import annotations

from argparse import Namespace

from iglu_clarifier.models.runtime.engine import choices, encoder_runtime
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.cache import cache_root
from iglu_clarifier.models.store.hub import BART, CROSS_ENCODER, ENCODER, PAPER_ENCODER, fetch
from iglu_clarifier.models.store.prepared import encoder_folder, prepared_folder
from iglu_clarifier.settings import Compute


def run(arguments: Namespace) -> int:
    preferred: dict[str, str] = {}
    for runtime, device in choices(Compute.of(vars(arguments))):
        # A full GPU falls back on the CPU, so both are prepared.
        preferred.setdefault(device, runtime)
    for source in (BART, CROSS_ENCODER, ENCODER, PAPER_ENCODER):
        fetch(source)
    for task in ("generator", "parser"):
        for runtime in preferred.values():
            prepared_folder(Adapter.open(task), runtime)
    small = encoder_runtime(Compute.of(vars(arguments)))
    for task in ("accountant", "ranker"):
        prepared_folder(Adapter.open(task), small)
    if small == "ctranslate2":
        encoder_folder()
    runtimes = " and ".join(dict.fromkeys(preferred.values()))
    print(f"The models are ready for {runtimes}, in {cache_root()}")
    return 0
