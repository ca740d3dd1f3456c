"""Makes the log's entries from the turns of one conversation."""

from __future__ import annotations

import uuid
from dataclasses import replace

from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.errors import ClarifierError, quoted
from iglu_clarifier.formats.logs.entries import ASKING, BUILDING, CALLING_OFF, LoggedTurn
from iglu_clarifier.language.syntax import STOP
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS
from iglu_clarifier.scene.objects import Scene


class TurnRecorder:
    """It numbers the turns, and tells an answer from a correction. Not for several threads."""

    def __init__(self) -> None:
        # The letter keeps a spreadsheet from reading it as a number.
        self._conversation = f"c{uuid.uuid4().hex[:15]}"
        self._turns = 0
        self._question_open = False

    def entries(
        self,
        words: object,
        scene: object,
        result: Turn | ClarifierError,
        time: float,
        seconds: float,
    ) -> list[LoggedTurn]:
        """One entry, and one more for each prepared answer that counted.

        `words` and `scene` are as the caller gave them, so they may be what caused an error.
        """
        text = words[:MAX_COMMAND_CHARS] if isinstance(words, str) else quoted(words)
        shown = scene if isinstance(scene, Scene) else None
        blank = LoggedTurn(
            self._conversation, 0, round(time, 3), text, "error", round(seconds, 3), scene=shown
        )
        if isinstance(result, ClarifierError):
            found = [replace(blank, error=str(result))]
        else:
            steps = (*result.earlier, result)
            found = [self._filled(blank, turn) for turn in steps]
        first, self._turns = self._turns + 1, self._turns + len(found)
        return [replace(entry, turn=number) for number, entry in enumerate(found, first)]

    def _filled(self, blank: LoggedTurn, turn: Turn) -> LoggedTurn:
        verdict, words = turn.verdict, turn.prepared_answer or blank.words
        answers, outcome = turn.continued and self._question_open, _outcome(turn)
        if outcome in (*ASKING, *BUILDING, *CALLING_OFF):
            self._question_open = outcome in ASKING
        return replace(
            blank,
            words=words,
            outcome=outcome,
            answer=words if answers else None,
            correction=turn.corrects or (turn.continued and not answers),
            program=verdict.program,
            unaccounted=turn.unaccounted,
            category=verdict.category,
            question=verdict.question,
            choices=verdict.choices,
            reply=verdict.reply,
            summary=turn.summary or None,
            reader=turn.reader,
            llm=turn.advice,
            plan=verdict.plan,
            proposal=verdict.proposal,
        )


def _outcome(turn: Turn) -> str:
    verdict = turn.verdict
    if verdict.decision == "execute":
        return "planned"
    if verdict.decision == "ask":
        return "asked" if verdict.proposal is None else "read back"
    if turn.withdraws:
        return "stopped" if turn.meaning == STOP else "withdrawn"
    return "replied" if verdict.reply else "ignored"
