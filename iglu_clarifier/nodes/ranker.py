"""The ranker node: orders the question bank."""

from __future__ import annotations

from typing import Any

from iglu_clarifier import srv
from iglu_clarifier.dialogue.requests import Rank
from iglu_clarifier.errors import ModelError
from iglu_clarifier.formats.bank import read_bank
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.models.ranking.ranker import BankRanker
from iglu_clarifier.nodes.fields import ranking_messages
from iglu_clarifier.nodes.managed import run
from iglu_clarifier.nodes.model_node import ModelNode
from iglu_clarifier.settings import Settings


class RankerNode(ModelNode):
    def __init__(self) -> None:
        super().__init__("ranker")
        self._ranker: BankRanker | None = None

    def configure(self, values: dict[str, Any]) -> None:
        settings = Settings.of(values)
        bank = read_bank(settings.bank)
        self._ranker = BankRanker(bank, settings, settings.encoder)
        self._ranker.rank([Rank("Which block?", "Remove the block.", limit=1)])
        self.get_logger().info(f"{len(bank)} questions; encoder: {self._ranker.label}")
        self.offer(srv.Rank, "rank", self._rank)

    def release(self) -> None:
        self._ranker = None

    def label(self) -> str:
        assert self._ranker is not None
        return self._ranker.label

    def _rank(self, request: Any, response: Any) -> None:
        if (ranker := self._ranker) is None:
            raise ModelError("the ranker node was cleaned up")
        question, command, gap_question = (
            text and clean_command(text, "text to rank by")
            for text in (request.question, request.command, request.gap_question)
        )
        candidates, limit = tuple(request.candidates) or None, request.limit or None
        (ranking,) = ranker.rank([Rank(question, command, gap_question, candidates, limit)])
        response.ranking = ranking_messages(ranking)


def main() -> None:
    run(RankerNode)


if __name__ == "__main__":
    main()
