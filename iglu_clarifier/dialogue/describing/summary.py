"""A plan as a sentence, with counts and places. The words that led to it play no part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import Namer, tally
from iglu_clarifier.english import counted, in_words, listed, with_article
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import FACES, Spot, add, sign
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.space import Space

_TOWARD = {"on": "onto", "inside": "into", "in": "to", "toward": "to"}
_MOST_PARTS = 4
# Past this many operations, only counts are given.
_MOST_DESCRIBED = 150


def summary(plan: Plan, world: World, directions: Directions) -> str:
    """Such as "Remove three blocks: the red tower in the north-east corner."."""
    before, after = world.space, world.space.after(plan.operations)
    order = {operation.key: number for number, operation in enumerate(plan.build)}
    by_kind: dict[str, list[Operation]] = {"take away": [], "aside": [], "move": [], "add": []}
    for operation in sorted(plan.operations, key=lambda each: order.get(each.key, -1)):
        by_kind["aside" if operation.key in plan.set_aside else operation.kind].append(operation)
    was, will_be = Namer(before, directions), Namer(after, directions)
    sentences = [
        _taking(by_kind["take away"], was),
        by_kind["aside"]
        and f"Set {tally(op.before for op in by_kind['aside'] if op.before)} aside.",
        _moving(by_kind["move"], was, will_be, [after.spots[op.key] for op in by_kind["add"]]),
        _adding(by_kind["add"], will_be),
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def _taking(operations: Sequence[Operation], was: Namer) -> str:
    spots = [was.space.spots[operation.key] for operation in operations]
    if not spots:
        return ""
    everything = len(spots) == len(was.space.items) > 1
    lead = f"Remove {'all ' * (everything and len(spots) > 2)}{counted(len(spots), 'block')}"
    parts = [f"the {was.whole(part)} {was.place(part, spots)}" for part in _parts(was.space, spots)]
    return _sentence(lead, parts, [was.space.items[spot] for spot in spots])


def _adding(operations: Sequence[Operation], will_be: Namer) -> str:
    space = will_be.space
    spots = [space.spots[operation.key] for operation in operations]
    if not spots:
        return ""
    items = [space.items[spot] for spot in spots]
    if len(spots) == 1:
        return f"Place {tally([items[0]])} {replace(will_be, to_come=spots).place(spots)}."
    parts, later = [], set(spots)
    one_kind = len({item.noun for item in items}) == 1
    for part in _parts(space, spots, by_kind=True):
        parts.append(_new_structure(part, will_be, one_kind, later, len(part) < len(spots)))
        will_be = replace(will_be, just_named=part[0] if len(part) == 1 else None)
        later.difference_update(part)
    if one_kind:
        return _sentence(f"Place {tally(items)}", parts, [])
    return _sentence(f"Place {counted(len(spots), 'block')}", parts, items)


def _new_structure(
    part: list[Spot], namer: Namer, plain: bool, later: set[Spot], one_of_several: bool
) -> str:
    place = replace(namer, to_come=later).place(part)
    if len(part) == 1:
        return f"{'one' if plain else with_article(namer.whole(part))} {place}"
    form = namer.form(part)
    name = with_article(form if plain else namer.whole(part))
    size = f" of {in_words(len(part))}" if one_of_several or not plain else ""
    way = sign(add(part[-1], part[0], -1))
    if form == "tower" and way[2] > 0:
        return f"{name}{size} {place}"
    going = namer.directions.toward((way[0], way[1], 0)) or "down"
    return f"{name}{size} that starts {place} and goes {going}"


def _moving(operations: Sequence[Operation], was: Namer, will_be: Namer, new: list[Spot]) -> str:
    if not operations:
        return ""
    target = {was.space.spots[op.key]: will_be.space.spots[op.key] for op in operations}
    ways = {spot: tuple(round(n, 1) for n in add(to, spot, -1)) for spot, to in target.items()}
    parts, later = [], {*target.values(), *new}
    for way in dict.fromkeys(ways.values()) if len(target) <= _MOST_DESCRIBED else ():
        for part in _parts(was.space, [spot for spot in target if ways[spot] == way]):
            ends = [target[spot] for spot in part]
            name = was.singled_out(part[0]) if len(part) == 1 else f"the {was.whole(part)}"
            stride = _stride(add(ends[0], part[0], -1), was)
            parts.append(
                f"{name} {stride}{_destination(replace(will_be, to_come=later).place(ends))}"
            )
            later.difference_update(ends)
            will_be = replace(will_be, just_named=ends[0] if len(ends) == 1 else None)
    if len(target) == 1:
        return f"Move {parts[0]}."
    items = [was.space.items[spot] for spot in target]
    return _sentence(f"Move {counted(len(target), 'block')}", parts, items)


def _destination(place: str) -> str:
    """ "On the red block" becomes "onto the red block"."""
    word, _, rest = place.partition(" ")
    return f"{_TOWARD[word]} {rest}" if word in _TOWARD else f"to a spot {place}"


def _stride(way: Spot, namer: Namer) -> str:
    """Such as "two cells east, ", if the way is straight."""
    parts = [(cells, words) for cells, words in namer.directions.parts(way) if cells > 0.02]
    return f"{namer.space.length_text(parts[0][0])} {parts[0][1].way}, " if len(parts) == 1 else ""


def _parts(space: Space, spots: Sequence[Spot], by_kind: bool = False) -> Iterator[list[Spot]]:
    """Those that touch belong together. All keep the order of `spots`."""
    waiting = dict.fromkeys(spots if len(spots) <= _MOST_DESCRIBED else ())
    while waiting:
        part = [next(iter(waiting))]
        noun = space.items[part[0]].noun
        for spot in part:
            part += [
                other
                for other in space.neighbours([spot], FACES)
                if other in waiting
                and other not in part
                and (not by_kind or space.items[other].noun == noun)
            ]
        yield [spot for spot in waiting if spot in part]
        for spot in part:
            del waiting[spot]


def _sentence(lead: str, parts: Sequence[str], items: Sequence[Block]) -> str:
    if 0 < len(parts) <= _MOST_PARTS:
        joined = "; ".join(parts) if any("," in part for part in parts) else listed(parts, "and")
        return f"{lead}: {joined}."
    kinds = f": {tally(items)}" if items else ""
    places = f", in {in_words(len(parts))} places" if parts else ""
    return f"{lead}{places}{kinds if kinds[2:] not in lead else ''}."
