"""Adds the question bank to a turn: its ranking, and its wording where only that may be spoken."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.questions.question import Kind
from iglu_clarifier.dialogue.questions.screening import is_sayable, question_category
from iglu_clarifier.dialogue.requests import Exchange, Judge, Rank, Ranking
from iglu_clarifier.dialogue.state import Options, Turn
from iglu_clarifier.errors import ModelError
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.objects import Scene

_BANK_CHOICES = 50


def with_bank(turn: Turn, options: Options) -> Exchange[Turn]:
    scene = turn.state.scene
    if options.rank == "always" or (options.rank == "questions" and turn.verdict.decision == "ask"):
        turn = yield from _ranked(turn, scene, options)
    if options.settings.bank_only and turn.verdict.decision == "ask":
        turn = _in_bank_words(turn, scene, options)
    return turn


def _ranked(turn: Turn, scene: Scene, options: Options) -> Exchange[Turn]:
    generated, is_paper = turn.generated, options.settings.mode == "paper"
    # Writing is slow, so it is left out where the robot has a question of its own.
    if generated is None and (is_paper or turn.verdict.decision != "ask"):
        generated = (yield Judge(describe(scene), turn.said.text, "always")).question
    limit = options.rank_limit and max(
        options.rank_limit, _BANK_CHOICES * options.settings.bank_only
    )
    request = Rank(generated or "", candidates=options.candidates, limit=limit)
    if not is_paper:
        request = replace(request, command=turn.said.command, gap_question=turn.gap_question)
    ranking: Ranking | None = yield request
    return replace(turn, verdict=replace(turn.verdict, ranking=ranking), generated=generated)


def _in_bank_words(turn: Turn, scene: Scene, options: Options) -> Turn:
    """Swap the question for the best of the bank's that is true, and of its kind if one is."""
    verdict, said, own = turn.verdict, turn.said, turn.question
    usable = [
        entry.text
        for entry in verdict.ranking or ()
        if entry.text not in said.questions[:-1] and is_sayable(entry.text, scene, said.text, None)
    ]
    if own is not None and own.kind is Kind.AFRESH:
        # No question is open, so one that invites an answer would mislead.
        usable = [question for question in usable if question_category(question) == "other"]
    if not usable:
        raise ModelError("only bank questions may be spoken, and the ranker gave none that fits")
    text = next((q for q in usable if question_category(q) == verdict.category), usable[0])
    state, said = turn.state, replace(said, questions=(*said.questions[:-1], text))
    if pending := state.pending:
        question = replace(pending.question, text=text, suggestion="")
        state = replace(state, pending=replace(pending, said=said, question=question))
    if entries := state.history.entries:
        entries = (*entries[:-1], replace(entries[-1], spoken=text))
        state = replace(state, history=replace(state.history, entries=entries))
    ranking = (verdict.ranking or ())[: options.rank_limit]
    verdict = replace(verdict, question=text, ranking=ranking)
    return replace(turn, verdict=verdict, state=state, said=said)
