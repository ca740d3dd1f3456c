"""All that a reader may see of a dialogue."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.clicks import names_of_clicked
from iglu_clarifier.dialogue.grounding import Context
from iglu_clarifier.dialogue.questions.question import asked_word
from iglu_clarifier.dialogue.requests import Situation
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.scene.geometry import COMPASS

_REMEMBERED = 10


def situation_of(text: str, context: Context) -> Situation:
    state, world, pending = context.state, context.world, context.state.pending
    program = state.discussed.program if state.discussed else None
    situation = Situation(
        text,
        world.scene,
        world.vocabulary,
        world.has_feeder,
        world.turned_to or world.settings.facing,
        context.pointing,
        tuple((e.words, e.spoken or e.summary) for e in state.history.entries[-_REMEMBERED:]),
        clicked=names_of_clicked(context.pointing, world),
        robot_facing=next(name for name, way in COMPASS.items() if way == world.robot_facing),
    )
    unbuilt = pending or state.dropped
    is_again = unbuilt and words_of(unbuilt.said.command) == words_of(text)
    # Said again, it is no answer and no further step. But its "it" needs the first saying.
    if is_again and program and not any(isinstance(n, s.Pronoun) for n in s.walk(program)):
        return situation
    if pending is None and program and state.dropped:
        return replace(situation, open_program=str(program), question_kind="confirm")
    if pending is None:
        return replace(situation, last_program=str(program or ""))
    gap = pending.question.gap
    return replace(
        situation,
        open_program=str(program or ""),
        question=pending.question.text,
        choices=tuple(choice.text for choice in pending.question.choices),
        question_kind=pending.question.context,
        asked_word=asked_word(program, gap) if program and gap else -1,
    )
