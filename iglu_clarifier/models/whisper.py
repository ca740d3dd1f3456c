"""Whisper, as the model hub has it, converted once and run by faster-whisper."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from iglu_clarifier.errors import ModelError
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.models.store.cache import cached
from iglu_clarifier.models.store.hub import fetch, sha256_of, source_named

# Below these, a word was not surely heard, and above the third there was no speech.
_SURE_WORD, _SURE_TEXT, _NO_SPEECH = 0.45, -0.5, 0.6
_MOST_TOKENS, _MOST_NAMES = 80, 40
# Of Whisper's 30 s window only so many samples are encoded, which takes a quarter of the time:
# the audio and some silence, but never less than it needs to tell where the words end.
_SILENCE, _LEAST_WINDOW = 4 * 16_000, 10 * 16_000
_EXAMPLES = "Put the red block on the blue block. Stack three cubes. Undo. Stop. Yes."


class Heard(NamedTuple):
    text: str
    is_doubtful: bool = False


class Whisper:
    """Not for several threads."""

    def __init__(self, name: str) -> None:
        try:
            from faster_whisper import WhisperModel
        except ModuleNotFoundError as error:
            fix = "in the package's folder, run pip install '.[voice]'"
            raise ModelError(f"{error.name} is missing: {fix}") from error
        published = fetch(source_named(name))
        key = sha256_of(published / "model.safetensors")
        folder = cached("whisper", key, lambda into: _convert(published, into))
        self._model = WhisperModel(str(folder / "model"), device="cpu", compute_type="int8")
        self._encode = self._model.encode

    def transcribe(self, audio: Any, names: Iterable[str] = ()) -> Heard:
        """`audio` is floats at 16 kHz. `names` are the colours and things that it should expect."""
        window = max(_LEAST_WINDOW, len(audio) + _SILENCE)
        frames = window // self._model.feature_extractor.hop_length
        self._model.encode = lambda features: self._encode(features[..., :frames])
        found, _ = self._model.transcribe(
            audio,
            language="en",
            beam_size=1,
            temperature=0.0,
            initial_prompt=f"{', '.join(list(names)[:_MOST_NAMES])}. {_EXAMPLES}".lstrip(". "),
            without_timestamps=True,
            word_timestamps=True,
            max_new_tokens=_MOST_TOKENS,
        )
        # Only the first window: a second would be made up of what the first left over.
        if (part := next(iter(found), None)) is None:
            return Heard("")
        least = min((word.probability for word in part.words), default=0.0)
        is_sure = least >= _SURE_WORD and part.avg_logprob >= _SURE_TEXT
        is_whole = part.no_speech_prob < _NO_SPEECH and len(part.tokens) < _MOST_TOKENS
        return Heard(part.text.strip(), not (is_sure and is_whole) or repeats_itself(part.text))


def repeats_itself(text: str) -> bool:
    """Whether a sentence comes twice. Whisper can loop, and the robot would then build twice."""
    sentences = [words for each in re.split(r"[.!?]", text) if (words := words_of(each))]
    return any(len(words) > 1 and sentences.count(words) > 1 for words in sentences)


def _convert(published: Path, into: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    files = ["tokenizer.json", "preprocessor_config.json"]
    try:
        TransformersConverter(str(published), copy_files=files).convert(
            str(into / "model"), quantization="int8"
        )
    except ValueError as error:
        raise ModelError(f"that is no Whisper model: {error}") from error
