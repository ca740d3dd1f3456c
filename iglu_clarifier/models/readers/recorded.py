"""Plays back what a language model replied, so that a replay needs no endpoint."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from iglu_clarifier.dialogue.requests import Advice, Consult


class RecordedAdvice:
    def __init__(self, turns: Iterable[Sequence[Advice]]) -> None:
        """Each turn's replies, in the order in which the turns were taken."""
        self._turns = defaultdict[str, deque[Sequence[Advice]]](deque)
        for replies in filter(None, turns):
            self._turns[replies[0].words].append(replies)

    def reply(self, request: Consult) -> Advice | None:
        """None if those words got none. It stays the same until their turn has been `taken`."""
        if not (turns := self._turns.get(request.situation.words)):
            return None
        return (*turns[0], turns[0][-1])[bool(request.reason)]

    def taken(self, replies: Sequence[Advice]) -> None:
        if replies and len(turns := self._turns[replies[0].words]) > 1:
            turns.popleft()
