"""Rewrites a step with the place or the direction that is given."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.editing.objects import ABOVE, UnusableError, with_pick
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.ranks import EXTREMES
from iglu_clarifier.scene.geometry import DIAGONALS

_RANK_OF_DIRECTION = {direction: rank for rank, direction in EXTREMES.items()}
_PLACE_RANKS = {*EXTREMES, "middle"}
_ANY_SIDE = ("beside", "diagonal", "beyond")
Located = s.Place | s.Move | s.Copy | s.Gather


def ranks_toward(way: s.Offset) -> tuple[str, ...]:
    if any(n is not None or word not in _RANK_OF_DIRECTION for n, word in way.strides):
        raise UnusableError
    return tuple(_RANK_OF_DIRECTION[direction] for _, direction in way.strides)


def plain_ranks(pick: s.Selection) -> tuple[str, ...]:
    """The ranks of a pick that says nothing else."""
    words = tuple(quality.word for quality in pick.qualities) if isinstance(pick, s.Select) else ()
    return words if pick == s.Select("the", tuple(map(s.Quality, words))) else ()


def with_ranks(step: s.Step, ranks: tuple[str, ...]) -> s.Step:
    if not ranks or not isinstance(step, Located) or not set(ranks) <= _PLACE_RANKS:
        raise UnusableError
    at = step.location if isinstance(step.location, s.At) else s.At(step.location)
    return replace(step, location=replace(at, ranks=(*at.ranks, *ranks)))


def with_location(step: s.Step, gap: Gap | None, location: s.Location) -> s.Step:
    place, cause = _place(location), gap.cause if gap else None
    ranks = location.ranks if isinstance(location, s.At) else ()
    if gap and isinstance(gap.subject, s.Area) and isinstance(place, s.Area) and not ranks:
        if place.kind == gap.subject.kind and place.direction:
            place = _completed(gap.subject, place.direction)
        return s.substitute(step, gap.subject, place)
    if cause is Cause.POSITION and gap and gap.units and place == s.Area("center"):
        return with_ranks(step, ("middle",))
    if isinstance(step, Located):
        if cause is Cause.UNSUPPORTED and location == s.At(s.Area("floor")):
            return _grounded(step)
        if isinstance(place, s.Relative) and place.reference == s.IT:
            meant = _antecedent(step.location, gap, place) or s.IT
            location = s.substitute(location, place.reference, meant)
        return replace(step, location=location)
    if isinstance(step, s.Shift) and not any(node == s.IT for node in s.walk(location)):
        return s.Move(step.blocks, location)
    if isinstance(step, s.Remove | s.Replace) and isinstance(place, s.Area | s.Relative):
        relation = s.Link("in", place) if isinstance(place, s.Area) else place
        pick = s.Select("the", tuple(map(s.Quality, ranks)), relations=(relation,))
        return with_pick(step, gap, pick)
    raise UnusableError


def _place(location: s.Location | None) -> s.Relative | s.Blocks | s.Area | None:
    return location.place if isinstance(location, s.At) else location


def _grounded(step: Located) -> s.Step:
    """The same place, but on the ground."""
    place = _place(step.location)
    if not isinstance(place, s.Relative):
        raise UnusableError
    return replace(step, location=s.At(place, grounded=True))


def _antecedent(
    old: s.Location | None, gap: Gap | None, new: s.Relative
) -> s.Blocks | s.Area | None:
    """What "it" is: the block that the command named, or the one in the way, to go on top of."""
    place = _place(old)
    named = place.reference if isinstance(place, s.Relative) else place
    if gap is None or gap.cause is not Cause.OCCUPIED:
        return named
    if not isinstance(new, s.Side) or new.offsets != ABOVE:
        return named
    if not isinstance(place, s.Area | s.Relative):
        raise UnusableError
    # A row can be blocked further on, where these words do not reach.
    if isinstance(gap.step, s.Place) and gap.step.size != (1,) and gap.step.shape != "tower":
        raise UnusableError
    relation = s.Link("in", place) if isinstance(place, s.Area) else place
    colors = tuple(color.replace(" ", "_") for color in gap.colors[:1])
    in_the_way = s.Select("the", colors=colors, relations=(relation,))
    return s.Blocks((replace(in_the_way, bound=gap.keys[:1]) if gap.keys[0] else in_the_way,))


def with_heading(step: s.Step, gap: Gap | None, heading: s.Heading) -> s.Step:
    """A direction alone is a side, a corner, a distance or a heading, as the question makes it."""
    if not heading.ways:
        return with_open_way(step)
    way, cause = heading.ways[0], gap.cause if gap else None
    if gap and isinstance(gap.subject, s.Area):
        return s.substitute(step, gap.subject, _completed(gap.subject, str(way)))
    if isinstance(step, s.Face | s.Stand):
        return s.Face(str(way))
    if isinstance(step, s.Shift | s.Mirror):
        return replace(step, offset=_filled_in(step.offset, way))
    if not isinstance(step, Located):
        raise UnusableError
    if cause is Cause.POSITION and gap and gap.units:
        return with_ranks(step, ranks_toward(way))
    if cause is Cause.UNSUPPORTED and str(way) == "down":
        return _grounded(step)
    if cause is Cause.POSITION and step.location == s.At(None):
        return _with_first_way(step, heading)
    if cause is not Cause.HEADING and (moved := _to_that_side(step, cause, heading)):
        return moved
    if not isinstance(step, s.Place | s.Gather):
        raise UnusableError
    if cause is Cause.HEADING and gap and isinstance(step, s.Place):
        return replace(step, heading=_extended(step, gap, heading))
    if step.shape == "tower" and str(way) not in ("up", "down"):
        raise UnusableError
    return replace(step, heading=heading)


def with_open_way(step: s.Step) -> s.Step:
    """So that the direction is asked for."""
    if isinstance(step, s.Shift | s.Mirror) and step.offset and len(step.offset.strides) == 1:
        return replace(step, offset=_filled_in(step.offset, s.Offset.toward(s.OPEN)))
    if isinstance(step, s.Place) and step.heading and step.shape != "tower":
        return replace(step, heading=s.Heading("going", ()))
    side = _place(step.location) if isinstance(step, Located) else None
    if not isinstance(side, s.Side) or side.offsets == ABOVE:
        raise UnusableError
    return s.substitute(step, side, s.Nearby("beside", side.reference))


def _with_first_way(step: Located, heading: s.Heading) -> s.Step:
    way = heading.ways[0]
    if isinstance(step, s.Move):
        return s.Shift(step.blocks, way)
    if str(way) == "up" and isinstance(step, s.Place):
        return replace(step, shape="tower")
    if heading.sense == "along" and isinstance(step, s.Place):
        return replace(step, heading=heading)
    area = s.Area("corner" if _is_diagonal(str(way)) else "edge", str(way))
    return replace(step, location=s.At(area))


def _to_that_side(step: Located, cause: Cause | None, heading: s.Heading) -> s.Step | None:
    """The step on another side of its reference, unless the words are about how it runs."""
    place, way = _place(step.location), heading.ways[0]
    if isinstance(place, s.Nearby) and place.word in _ANY_SIDE and heading.sense == "going":
        return s.substitute(step, place, s.Side((way,), place.reference))
    runs_a_way = isinstance(step, s.Place) and step.heading is not None
    if heading.sense == "along" or (runs_a_way and cause is not Cause.SIDE):
        return None
    if isinstance(place, s.Side):
        # A distance alone is for every side, and a direction takes the place of them all.
        sides = place.offsets if way.strides[0][1] == s.OPEN else place.offsets[:1]
        offsets = tuple(_filled_in(side, way) for side in sides)
        return s.substitute(step, place, s.Side(offsets, place.reference))
    stands_alone = not isinstance(step, s.Place) or step.size == (1,) or step.shape == "tower"
    if isinstance(place, s.Area) and cause is Cause.OCCUPIED and stands_alone:
        return replace(step, location=s.Side((way,), place))
    return None


def _extended(step: s.Place, gap: Gap, heading: s.Heading) -> s.Heading:
    """A rectangle gets its directions one side at a time."""
    old = step.heading
    if old is None or not isinstance(step.size, tuple) or len(step.size) == 1:
        return heading
    if old.sense == "going":
        return replace(heading, ways=(*old.ways, *heading.ways)[:3])
    # A heading cannot be `along` for one side and `going` for another.
    if len(heading.ways) < max(len(old.ways), gap.side + 1):
        raise UnusableError
    return heading


def _completed(area: s.Area, direction: str) -> s.Area:
    """After "the north corner", "west" is the northwest one."""
    known = area.direction or s.OPEN
    if area.kind == "corner" and known != s.OPEN and not _is_diagonal(direction):
        direction = f"{known} {direction}"
    return replace(area, direction=direction)


def _is_diagonal(direction: str) -> bool:
    return " " in direction or direction in DIAGONALS


def _filled_in(old: s.Offset | None, new: s.Offset) -> s.Offset:
    """ "No, north" keeps the distance, and "no, two cells" the direction."""
    if not old or not len(old.strides) == len(new.strides) == 1:
        return new
    (old_distance, old_way), (distance, way) = old.strides[0], new.strides[0]
    if distance is None:
        return s.Offset(((old_distance, way),))
    return s.Offset(((distance, old_way if way == s.OPEN else way),))
