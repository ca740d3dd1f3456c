"""What the console's buttons and clicks send. These need no model."""

from __future__ import annotations

from iglu_clarifier.dialogue import holes
from iglu_clarifier.dialogue.clicks import bound_to, clicked
from iglu_clarifier.dialogue.editing.objects import is_about_blocks
from iglu_clarifier.dialogue.grounding import Context, ground, ground_filling
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.requests import Candidate
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.planning.gap import Cause

_STEPS: dict[str, s.Step] = {"undo": s.Undo(), "redo": s.Redo()}
_THING, _PLACE = "this one", "there"


def pressed(text: str, context: Context) -> list[Outcome]:
    """The outcomes of a button, or of a click that answers the open question. Else none."""
    said, pending, pointing = " ".join(words_of(text)), context.state.pending, context.pointing
    if said in _STEPS:
        return ground([Candidate.certain(s.Program((_STEPS[said],)))], context)
    gap = pending.question.gap if pending else None
    if keys := picked(text, context):
        several = bound_to(s.Select("all"), [context.world.items[key] for key in keys])
        return ground_filling(holes.Objects(several), context)
    item = next(filter(None, clicked(pointing, context.world)), None)
    if gap is None or said not in (_THING, _PLACE):
        return []
    if not is_about_blocks(gap):
        point = pointing.place or pointing.thing if said == _PLACE else None
        return ground_filling(holes.Place(s.At(s.Area("there"))), context, point) if point else []
    if item is None:
        return []
    is_offered = gap.cause is not Cause.SEVERAL or any(item.key in unit for unit in gap.keys)
    chosen = holes.Objects(bound_to(s.Select("the"), [item]))
    return ground_filling(chosen, context, guessed=not is_offered)


def picked(text: str, context: Context) -> tuple[int, ...]:
    """The candidates that have been clicked, if these words are a click and several are wanted."""
    pending, world = context.state.pending, context.world
    gap = pending.question.gap if pending and words_of(text) == _THING.split() else None
    if not (pending and gap and gap.cause is Cause.SEVERAL and gap.wanted > 1):
        return ()
    keys = (*pending.picked, *(item.key for item in clicked(context.pointing, world) if item))
    return tuple(key for key in dict.fromkeys(keys) if (key,) in gap.keys and key in world.items)
