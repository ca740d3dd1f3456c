"""The steps that have no plan: an unknown action, and a repetition of nothing."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.workspace import Workspace


def do(work: Workspace, _: s.Do) -> None:
    raise work.stuck(Cause.UNKNOWN_ACTION)


def repeat_nothing(work: Workspace, _: s.Again | s.Repeat) -> None:
    """The dialogue writes out each repetition that has a step to repeat."""
    raise work.stuck(Cause.NO_PAST)


STEPS = {s.Do: do, s.Again: repeat_nothing, s.Repeat: repeat_nothing}
