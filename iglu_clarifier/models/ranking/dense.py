"""The ranker's sentence encoders, and a bank's vectors under each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from iglu_clarifier.dialogue.requests import Rank
from iglu_clarifier.models.runtime.engine import encoder_runtime
from iglu_clarifier.models.runtime.interface import Encoder, Matrix, thread_count
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.cache import cached
from iglu_clarifier.models.store.hub import PAPER_ENCODER, fetch, sha256_of, source_named
from iglu_clarifier.models.store.prepared import encoder_folder, prepared_folder
from iglu_clarifier.settings import Compute

_MATRIX_FILE = "bank.safetensors"


class StoredEncoder(NamedTuple):
    """An encoder that is ready on disk."""

    # What identifies its weights.
    identity: str
    load: Callable[[], Encoder]


def pretrained_encoder(name: str, compute: Compute) -> StoredEncoder:
    """From a hub name or a folder, as it was published."""
    source = source_named(name)
    if source == PAPER_ENCODER and encoder_runtime(compute) == "ctranslate2":
        load = partial(_on_ctranslate2, encoder_folder(), compute, "float32")
        return StoredEncoder(source.digests["model.safetensors"], load)
    folder = fetch(source)
    identity = sha256_of(folder / "model.safetensors")
    return StoredEncoder(identity, partial(_on_torch, folder, compute))


def tuned_encoder(adapter: Adapter, compute: Compute) -> StoredEncoder:
    runtime = encoder_runtime(compute)
    folder = prepared_folder(adapter, runtime)
    if runtime == "ctranslate2":
        return StoredEncoder(folder.name, partial(_on_ctranslate2, folder, compute, "int8"))
    return StoredEncoder(folder.name, partial(_on_torch, folder, compute))


def _on_ctranslate2(folder: Path, compute: Compute, precision: str) -> Encoder:
    from iglu_clarifier.models.runtime.with_ctranslate2 import Ctranslate2Encoder

    return Ctranslate2Encoder(folder, thread_count(compute), precision)


def _on_torch(folder: Path, compute: Compute) -> Encoder:
    from iglu_clarifier.models.runtime.with_torch import TorchEncoder

    return TorchEncoder(folder, thread_count(compute))


def query_text(request: Rank) -> str:
    """What the default mode embeds. The gap comes first, since a long text is cut at its end."""
    return " | ".join(filter(None, (request.gap_question, request.command)))


class DenseIndex:
    """The encoder takes no memory until the first query, since a process often needs one of two."""

    def __init__(self, questions: Sequence[str], stored: StoredEncoder) -> None:
        def embed_bank(folder: Path) -> None:
            distinct, rows = np.unique(np.array(questions, dtype=object), return_inverse=True)
            save_file({"bank": stored.load().embed(distinct.tolist())[rows]}, folder / _MATRIX_FILE)

        self._stored = stored
        self._folder = cached("bank", [stored.identity, list(questions)], embed_bank)

    @cached_property
    def encoder(self) -> Encoder:
        return self._stored.load()

    @cached_property
    def _matrix(self) -> Matrix:
        return load_file(self._folder / _MATRIX_FILE)["bank"]

    def similarities(self, text: str) -> Matrix:
        """The cosine to each question. Texts go one at a time: in int8, padding would move it."""
        # Unlike `@`, einsum starts no threads beyond the `threads` that were allowed.
        cosines: Matrix = np.einsum("ij,j->i", self._matrix, self.encoder.embed([text])[0])
        return cosines
