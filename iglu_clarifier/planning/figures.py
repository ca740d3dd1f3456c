"""The cells of a named shape, from its pictures in the vocabulary."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.shapes import anchor
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import UP, Spot, dot, reverse, sign, vector

# A row of a picture that starts with it lies half a block further along.
_HALF_ON = ">"


def figure_cells(work: Workspace, step: s.Place, site: Site) -> list[Spot]:
    """It is drawn as the speaker would read it, or along the heading."""
    vocabulary, space = work.world.vocabulary, work.space
    if not (names := vocabulary.figures_called(step.figure or "")):
        raise work.stuck(Cause.UNKNOWN_ACTION)
    figure = vocabulary.figures[names[0]]
    pictures = tuple(each for each in figure.pictures if not (space.snaps and _HALF_ON in each))
    if not pictures:
        raise work.stuck(Cause.NEEDS_METRES)
    rows = _picture(work, step.size, pictures).split("/")[::-1]
    shifts, rows = (
        [0.5 if _HALF_ON in row else 0 for row in rows],
        [r.lstrip(_HALF_ON) for r in rows],
    )
    ways = [sign(work.way(way)) for way in step.heading.ways] if step.heading else []
    upright = (
        UP in ways or step.shape in ("tower", "wall") or (figure.upright and step.shape != "row")
    )
    across = next((way for way in ways if abs(way[0]) + abs(way[1]) == 1 and not way[2]), None)
    across = across or vector("right", work.facing)
    rising = UP if upright else (-across[1], across[0], 0)
    start = anchor(work, site, UP)
    first_column = _offset(work, site, start, across, len(rows[0]), leads=bool(ways))
    first_row = 0 if upright else _offset(work, site, start, rising, len(rows), leads=False)
    work.assume()  # Its size and the way that it faces are seldom said.
    work.drawn = Form(names[0], (), across, rising)
    return [
        space.advance(space.advance(start, rising, first_row + row), across, column + shifts[row])
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks, first_column)
        if mark == "#"
    ]


def _picture(work: Workspace, size: s.Size, pictures: tuple[str, ...]) -> str:
    if isinstance(size, str):
        return pictures[0]
    for picture in pictures:
        width, height = len(picture.partition("/")[0].lstrip(_HALF_ON)), picture.count("/") + 1
        named = (s.Length(width, "wide"), s.Length(height, "high"), (width, height))
        if size in (*named, (picture.count("#"),)):
            return picture
    counts = sorted({picture.count("#") for picture in pictures})
    raise work.stuck(Cause.NUMBER, options=tuple(map(str, counts)))


def _offset(work: Workspace, site: Site, start: Spot, way: Spot, count: int, leads: bool) -> int:
    """Where its first cell lies along `way`: clear of the reference and the border, or centred."""
    outward = dot(site.outward or (0, 0, 0), way)
    if outward > 0 or leads or not work.space.in_reach(work.space.advance(start, reverse(way), 1)):
        return 0
    if outward < 0 or not work.space.in_reach(work.space.advance(start, way, 1)):
        return 1 - count
    return -((count - 1) // 2)
