"""BART reads the Map Description and the command, and says "I can execute it." or asks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from iglu_clarifier.dialogue.requests import Judge, Judgement
from iglu_clarifier.models.bart.prompts import generator_input
from iglu_clarifier.models.bart.tokens import encode
from iglu_clarifier.models.runtime.engine import Engine


@dataclass(frozen=True)
class BartGenerator:
    engine: Engine

    @property
    def label(self) -> str:
        return self.engine.label

    def judge(self, requests: Sequence[Judge]) -> list[Judgement]:
        engine = self.engine
        manifest, tokenizer = engine.adapter.manifest, engine.tokenizer
        sources = [
            encode(tokenizer, generator_input(manifest.input_format, r.description, r.command))
            for r in requests
        ]
        levels = {"always": 0.0, "if_unclear": manifest.threshold, "never": math.inf}
        outputs = engine.run(
            sources,
            lambda model, batch: model.judge(
                [sources[i] for i in batch], [levels[requests[i].write] for i in batch]
            ),
        )
        return [
            Judgement(
                probability,
                manifest.threshold,
                None if tokens is None else " ".join(tokenizer.decode(tokens).split()),
            )
            for probability, tokens in outputs
        ]
