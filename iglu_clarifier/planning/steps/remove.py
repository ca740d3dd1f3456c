"""`remove`: takes objects off the table."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.handling import lift, named_units, set_aside
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.workspace import Workspace


def remove(work: Workspace, step: s.Remove) -> None:
    spots = cells_of(named_units(work, step.blocks))
    work.remember(touched=work.mentions(spots))
    _, load = lift(work, spots)
    set_aside(work, load)


STEPS = {s.Remove: remove}
