"""Synthetic voices in a noisy room, for the tests and benchmarks of speech. It needs piper-tts."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from scipy.io import wavfile
from scipy.signal import fftconvolve, lfilter, resample_poly

from iglu_clarifier.speech.listening import RATE

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
# Seconds in which a small room's echo falls by 60 dB, and of room noise before the words.
_RINGING, LEAD = 0.3, 1.0


@cache
def _voice(name: str) -> Any:
    from piper import PiperVoice

    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", n) for n in (path, f"{path}.json"))
    return PiperVoice.load(model, config)


def spoken(text: str, voice: str = VOICES[0]) -> Any:
    """Floats at 16 kHz, the same at each call."""
    from piper import SynthesisConfig

    parts = _voice(voice).synthesize(text, SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0))
    sound = np.concatenate([part.audio_float_array for part in parts])
    return resample_poly(sound, RATE, _voice(voice).config.sample_rate)


def in_a_room(sound: Any, decibels: float = 15.0, seed: int = 0, after: float = 4.0) -> Any:
    """16-bit samples, with an echo and with a rumble that is so much quieter than the words."""
    rng, times = np.random.default_rng(seed), np.arange(round(_RINGING * RATE)) / RATE
    echo = 0.02 * rng.standard_normal(len(times)) * 10 ** (-3 * times / _RINGING)
    echo[0] = 1.0
    heard = fftconvolve(sound, echo)
    loudness = heard.std()
    heard = np.pad(heard, (round(LEAD * RATE), round(after * RATE)))
    noise = lfilter([1.0], [1.0, -0.9], rng.standard_normal(len(heard)))
    heard += noise / noise.std() * loudness * 10 ** (-decibels / 20)
    return (heard / np.abs(heard).max() * 20_000).astype("<i2")


def microphone_flags(path: Path) -> tuple[str, ...]:
    """Chromium then plays that file into the microphone, each time that it is opened."""
    fakes = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    return (*fakes, f"--use-file-for-fake-audio-capture={path}%noloop")


def write_wav(path: Path, samples: Any) -> None:
    wavfile.write(path, RATE, samples)
