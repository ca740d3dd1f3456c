"""The fastest runtime on a CPU: ONNX Runtime in int8. No torch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from safetensors import safe_open

from iglu_clarifier.models.runtime import decoding
from iglu_clarifier.models.runtime.interface import BOS, EOS, PAD, Matrix, Tokens

_START = [EOS, BOS]
_ONLY_FATAL = 4


@contextmanager
def _as_runtime_errors() -> Iterator[None]:
    """ONNX Runtime's errors have no common base but Exception."""
    try:
        yield
    except Exception as error:
        raise RuntimeError(str(error)) from error


class _Stack:
    """The encoder or the decoder, with its embeddings."""

    def __init__(self, folder: Path, name: str, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, _ONLY_FATAL
        # Its threads would otherwise spin on after a pass, on cores that perception needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        with _as_runtime_errors():
            self._session = onnxruntime.InferenceSession(
                folder / "int8" / f"{name}.onnx", options, ["CPUExecutionProvider"]
            )
        # Only the rows that are used get read.
        tables: Any = safe_open(folder / "embeddings.safetensors", "np")
        self._tokens = tables.get_slice("tokens")
        self._positions = tables.get_tensor(f"{name}_positions")

    def run(self, tokens: Sequence[Tokens], start: int, **inputs: Any) -> list[Matrix]:
        embedded = np.array([[self._tokens[token] for token in row] for row in tokens])
        embedded += self._positions[start : start + embedded.shape[1]]
        with _as_runtime_errors():
            return list(self._session.run(None, {"embedded": embedded, **inputs}))


class _Decoder:
    def __init__(self, encoder: _Stack, decoder: _Stack, sources: Sequence[Tokens]) -> None:
        longest = max(map(len, sources))
        padded = [source + [PAD] * (longest - len(source)) for source in sources]
        mask = np.not_equal(padded, PAD).astype(np.int32)
        encoded = encoder.run(padded, 0, mask=mask)
        self._stack, self._length = decoder, 0
        self._source_of_row = list(range(len(sources)))
        self._sources = {"mask": mask} | {f"source{n}": part for n, part in enumerate(encoded)}
        self._past = [part[:, :, :0] for part in encoded]
        self._feed([_START] * len(sources))

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> None:
        chosen, sources = list(rows), [self._source_of_row[row] for row in rows]
        if chosen != list(range(len(self._source_of_row))):
            self._past = [part[chosen] for part in self._past]
        if sources != self._source_of_row:
            self._sources = {name: part[chosen] for name, part in self._sources.items()}
        self._source_of_row = sources
        self._feed([[token] for token in tokens])

    def _feed(self, tokens: Sequence[Tokens]) -> None:
        past = {f"past{n}": part for n, part in enumerate(self._past)}
        self.logits, *self._past = self._stack.run(tokens, self._length, **self._sources, **past)
        self._length += len(tokens[0])


class OnnxBart:
    def __init__(self, folder: Path, threads: int) -> None:
        self.label, self.quantised = "onnxruntime, int8, cpu", True
        self._stacks = [_Stack(folder, name, threads) for name in ("encoder", "decoder")]
        with safe_open(folder / "embeddings.safetensors", "np") as tables:
            self._vocabulary: Tokens = tables.get_tensor("vocabulary").tolist()

    def judge(
        self, sources: Sequence[Tokens], write_from: Sequence[float]
    ) -> list[tuple[float, Tokens | None]]:
        return decoding.judge(self._start(sources), write_from)

    def search(self, sources: Sequence[Tokens], beams: int) -> list[list[tuple[Tokens, float]]]:
        return decoding.search(self._start(sources), self._vocabulary, beams)

    def _start(self, sources: Sequence[Tokens]) -> _Decoder:
        return _Decoder(self._stacks[0], self._stacks[1], sources)
