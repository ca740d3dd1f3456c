"""BART translates an utterance into candidate programs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from iglu_clarifier.models.bart.prompts import parser_input
from iglu_clarifier.models.bart.tokens import encode
from iglu_clarifier.models.protocols import Parse, Parsing
from iglu_clarifier.models.runtime.engine import Engine

BEAMS = 4


@dataclass(frozen=True)
class BartParser:
    engine: Engine

    @property
    def language(self) -> int:
        return self.engine.adapter.manifest.language

    def parse(self, requests: Sequence[Parse]) -> list[Parsing]:
        engine, tokenizer = self.engine, self.engine.tokenizer
        sources = [encode(tokenizer, parser_input(r.context, r.text)) for r in requests]
        searches = engine.run(
            sources, lambda model, batch: model.search([sources[i] for i in batch], BEAMS)
        )
        return [
            Parsing(
                tuple((tokenizer.decode(tokens).strip(), chance) for tokens, chance in found),
            )
            for found in searches
        ]
