"""Finds a runtime's model in the cache, and has it merged and converted on first use."""

from __future__ import annotations

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from iglu_clarifier.errors import ModelError
from iglu_clarifier.models.store.adapter import WEIGHTS_FILE, Adapter
from iglu_clarifier.models.store.cache import cached, is_cached
from iglu_clarifier.models.store.hub import PAPER_ENCODER, fetch, sha256_of, source_named

_log = logging.getLogger(__name__)

# CTranslate2 cannot report the probability of a token that it is told to skip. So the converted
# generator has this taken off the logit of "I", and one decoding gives verdict and question.
EXECUTE_PENALTY = 60.0
# Raise this when `merge` writes something else for the same inputs.
_LAYOUT = 1
# Its input closes when the parent ends, however that happens, and it then ends too.
_CHILD = """
import os, sys, threading
threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
from iglu_clarifier.models.runtime.merge import main
main(*sys.argv[1:])
"""


class ConversionError(ModelError):
    """One runtime's model could not be made. Another runtime may still work."""


def _entry(adapter: Adapter, runtime: str) -> tuple[str, object]:
    """Its name and key in the cache."""
    manifest, weights = adapter.manifest, adapter.folder / WEIGHTS_FILE
    if not weights.is_file() or sha256_of(weights) != manifest.weights_sha256:
        raise ModelError(f"{weights} is missing or does not match its manifest")
    library = version("transformers" if runtime == "torch" else runtime)
    key = [_LAYOUT, manifest.base_revision, manifest.weights_sha256, manifest.lora_scale, library]
    if manifest.task == "parser":
        key.append(manifest.language)
    return f"{manifest.task}-{runtime}", key


def is_prepared(adapter: Adapter, runtime: str) -> bool:
    return is_cached(*_entry(adapter, runtime))


def prepared_folder(adapter: Adapter, runtime: str) -> Path:
    manifest = adapter.manifest

    def build(output: Path) -> None:
        base = fetch(source_named(manifest.base_model, manifest.base_revision))
        _log.info("preparing the %s for %s (up to 1 GB); this happens once", manifest.task, runtime)
        _merge(runtime, base, output, manifest.task, str(adapter.folder))

    return cached(*_entry(adapter, runtime), build)


def is_encoder_prepared() -> bool:
    return is_cached(*_encoder_entry())


def _encoder_entry() -> tuple[str, object]:
    return "encoder-ctranslate2", [_LAYOUT, PAPER_ENCODER.revision, version("ctranslate2")]


def encoder_folder() -> Path:
    """Paper mode's sentence encoder, converted for CTranslate2."""

    def build(output: Path) -> None:
        base = fetch(PAPER_ENCODER)
        _log.info("preparing the sentence encoder for ctranslate2 (135 MB); this happens once")
        _merge("encoder", base, output)

    return cached(*_encoder_entry(), build)


def _merge(kind: str, base: Path, output: Path, *adapter: str) -> None:
    # A child that outlives a killed parent must not write into the next builder's folder.
    scratch = Path(tempfile.mkdtemp(dir=output))
    command = [sys.executable, "-c", _CHILD, kind, str(base), str(scratch), *adapter]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    reading, writing = os.pipe()
    with open(reading, "rb") as lifeline, open(writing, "wb"):
        child = subprocess.run(
            command, env=environment, stdin=lifeline, capture_output=True, text=True, check=False
        )
    if child.returncode != 0:
        reason = (child.stderr.strip().splitlines() or [f"exit status {child.returncode}"])[-1]
        raise ConversionError(f"cannot prepare the model for {kind}: {reason}")
    for path in scratch.iterdir():
        shutil.move(path, output)
    scratch.rmdir()
