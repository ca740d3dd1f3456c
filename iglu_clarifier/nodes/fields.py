"""Messages that need nothing of perception, so that the model nodes need not load it."""

from __future__ import annotations

from typing import Any

from iglu_clarifier import msg
from iglu_clarifier.dialogue.requests import Ranking


def ranking_messages(ranking: Ranking | None) -> list[Any]:
    return [msg.RankedQuestion(id=r.id, text=r.text, score=r.score) for r in ranking or ()]
