"""The dialogue and the models, joined in one process."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from iglu_clarifier.dialogue.requests import Exchange, Rank, Request, Result
from iglu_clarifier.errors import ClarifierError, explained
from iglu_clarifier.formats.bank import read_bank
from iglu_clarifier.models.driver import drive
from iglu_clarifier.models.language_models import LanguageModels
from iglu_clarifier.models.protocols import Ranker
from iglu_clarifier.models.ranking.ranker import BankRanker
from iglu_clarifier.settings import Settings


@dataclass(frozen=True)
class Pipeline:
    language: LanguageModels
    ranker: Ranker | None = None

    @classmethod
    def load(cls, settings: Settings, ranks: bool) -> Pipeline:
        """The models that these settings need. The bank is read first, since it may be at fault."""
        bank = read_bank(settings.bank) if ranks else None
        language = LanguageModels(settings)
        if settings.mode != "paper":
            language.with_reader()
        return cls(language, BankRanker(bank, settings, settings.encoder) if bank else None)

    def answer(self, requests: Sequence[Any]) -> Sequence[Any]:
        if not isinstance(requests[0], Rank):
            return self.language.answer(requests)
        return self.ranker.rank(requests) if self.ranker else [None] * len(requests)

    def reply(self, request: Request) -> object:
        """To one request. An error is returned, as a node would send it."""
        try:
            return self.answer([request])[0]
        except Exception as error:  # Even a bug must end in a verdict.
            return explained(error)

    @property
    def runtime(self) -> str:
        """What runs the models, such as "ctranslate2, int8, cpu"."""
        return self.language.generator.label

    def run_all(self, exchanges: Sequence[Exchange[Result]]) -> list[Result | ClarifierError]:
        return drive(exchanges, self.answer)

    def run(self, exchange: Exchange[Result]) -> Result:
        (result,) = self.run_all([exchange])
        if isinstance(result, ClarifierError):
            raise result
        return result
