"""The fast runtime: CTranslate2 in int8 on a CPU, and in half precision on CUDA. No torch."""

from __future__ import annotations

import math
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Encoding, Tokenizer

from iglu_clarifier.models.runtime.interface import (
    EXECUTE_TOKEN,
    MAX_PROGRAM_TOKENS,
    MAX_QUESTION_TOKENS,
    NO_REPEATED_NGRAM,
    Matrix,
    Tokens,
)
from iglu_clarifier.models.store.prepared import EXECUTE_PENALTY

_START = ["<s>"]
_END = "</s>"
_ENCODER_TOKENS = 256
_ENCODER_BATCH = 64


def has_cuda() -> bool:
    return bool(ctranslate2.get_cuda_device_count())


class Ctranslate2Bart:
    def __init__(self, folder: Path, tokenizer: Tokenizer, device: str, threads: int) -> None:
        precision = "float16" if device == "cuda" else "int8"
        self.label = f"ctranslate2, {precision}, {device}"
        self.quantised = precision == "int8"
        self._tokenizer: Any = tokenizer
        path = str(folder / ("int8" if self.quantised else "float32"))
        self._held = [
            ctranslate2.Translator(path, device, compute_type=precision, intra_threads=threads)
        ]
        # Its thread drops our callback after replying, and aborts the process if Python has begun
        # to shut down by then. This joins the thread first.
        weakref.finalize(self, self._held.clear)

    def judge(
        self, sources: Sequence[Tokens], write_from: Sequence[float]
    ) -> list[tuple[float, Tokens | None]]:
        asking: dict[int, float] = {}
        unclaimed: list[float] = []

        def stop_if_clear(step: Any) -> bool:
            if step.step != len(_START):
                return False
            # A step's first callback gets the logits of all its callbacks, in their order.
            if not unclaimed:
                unclaimed.extend(_ask_probabilities(step.logits))
            asking[step.batch_id] = unclaimed.pop(0)
            return bool(asking[step.batch_id] < write_from[step.batch_id])

        results = self._translate(
            sources,
            beam_size=1,
            max_decoding_length=len(_START) + MAX_QUESTION_TOKENS,
            no_repeat_ngram_size=NO_REPEATED_NGRAM,
            return_logits_vocab=True,
            callback=stop_if_clear,
        )
        return [
            (asking[i], self._ids(result.hypotheses[0]) if asking[i] >= write_from[i] else None)
            for i, result in enumerate(results)
        ]

    def search(self, sources: Sequence[Tokens], beams: int) -> list[list[tuple[Tokens, float]]]:
        results = self._translate(
            sources,
            beam_size=beams,
            num_hypotheses=beams,
            max_decoding_length=len(_START) + MAX_PROGRAM_TOKENS,
            # At exactly 0 it ignores `patience`, and drops a likely program that is still growing.
            length_penalty=1e-6,
            patience=2,
            return_scores=True,
            return_end_token=True,
            use_vmap=True,
        )
        return [
            [
                (self._ids(tokens), math.exp(score))
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if tokens[-1] == _END
            ]
            for result in results
        ]

    def _translate(self, sources: Sequence[Tokens], **options: Any) -> Any:
        names = [[self._tokenizer.id_to_token(token) for token in source] for source in sources]
        return self._held[0].translate_batch(names, [_START] * len(names), **options)

    def _ids(self, names: Sequence[str]) -> Tokens:
        return [self._tokenizer.token_to_id(name) for name in names]


def _ask_probabilities(view: Any) -> list[float]:
    if view.device != "cpu":
        view = view.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
    logits = np.array(view, dtype=np.float64).reshape(-1, view.shape[-1])
    logits[:, EXECUTE_TOKEN] += EXECUTE_PENALTY
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return [float(p) for p in 1 - weights[:, EXECUTE_TOKEN] / weights.sum(axis=1)]


class Ctranslate2Encoder:
    """The default sentence encoder: BERT, then the mean over the tokens."""

    def __init__(self, folder: Path, threads: int, precision: str = "float32") -> None:
        self.label = f"ctranslate2, {precision}, cpu"
        self._encoder = ctranslate2.Encoder(str(folder / precision), intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_ENCODER_TOKENS)

    def embed(self, texts: Sequence[str]) -> Matrix:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(tokens)), key=lambda i: len(tokens[i]))
        means = {}
        for start in range(0, len(order), _ENCODER_BATCH):
            batch = order[start : start + _ENCODER_BATCH]
            output = self._encoder.forward_batch([tokens[i] for i in batch])
            for i, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                means[i] = states[: len(tokens[i])].mean(axis=0)
        rows = np.stack([means[i] for i in range(len(tokens))])
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), dtype=np.float32)


class Ctranslate2Scorer:
    """The verifier: BERT in int8, then its output layer."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._encoder = ctranslate2.Encoder(str(folder / "int8"), intra_threads=threads)
        self._head = load_file(folder / "head.safetensors")

    def scores(self, pairs: Sequence[Encoding]) -> list[Matrix]:
        ids, kinds = [pair.ids for pair in pairs], [pair.type_ids for pair in pairs]
        states = np.asarray(
            self._encoder.forward_batch(ids, token_type_ids=kinds).last_hidden_state
        )
        return list(np.einsum("ptd,od->pto", states, self._head["weight"]) + self._head["bias"])
