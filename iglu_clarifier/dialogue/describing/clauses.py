"""Parts a plan into what a person would tell together, with a clause for each."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from iglu_clarifier.dialogue.describing.naming import Namer, some
from iglu_clarifier.dialogue.describing.places import beside, named_place, on_or_under, place_of
from iglu_clarifier.dialogue.describing.structures import (
    Clause,
    Material,
    in_brief,
    roughly,
    structure,
)
from iglu_clarifier.english import counted, listed
from iglu_clarifier.planning.plan import IN_PLACE, Form, Plan
from iglu_clarifier.scene.geometry import FACES, Spot, add, centroid
from iglu_clarifier.scene.identity import is_same_size, same_place
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.space import Space
from iglu_clarifier.scene.vocabulary import CUBE

_MOST_PARTS = 4


class Clauses:
    """Each kind of clause tells of the operations that fit it, and leaves the rest to the next."""

    def __init__(self, plan: Plan, was: Namer, will_be: Namer, brevity: int) -> None:
        self._plan, self._was, self._will_be, self._is_brief = plan, was, will_be, brevity > 0
        self._is_curt = brevity > 1
        order = {operation.key: number for number, operation in enumerate(plan.build)}
        by_order = sorted(plan.operations, key=lambda each: order.get(each.key, -1))
        self._untold = {operation.key: operation for operation in by_order}

    def __iter__(self) -> Iterator[Clause]:
        if aside := self._take(self._plan.set_aside):
            yield "Set", f"{self._subject(aside)} aside"
        yield from self._replacing()
        yield from self._removing()
        yield from self._in_place()
        yield from self._sorting()
        yield from self._swapping()
        yield from self._placing()

    def _take(self, keys: Collection[int]) -> list[Operation]:
        return [self._untold.pop(key) for key in list(self._untold) if key in keys]

    def _of_kind(self, *kinds: str) -> list[Operation]:
        return [op for op in self._untold.values() if op.kind in kinds]

    def _origins(self, operations: Sequence[Operation]) -> list[Spot]:
        return [self._was.space.spots[op.key] for op in operations if op.before]

    def _targets(self, operations: Sequence[Operation]) -> list[Spot]:
        return [self._will_be.space.spots[op.key] for op in operations if op.after]

    def _subject(self, operations: Sequence[Operation]) -> str:
        origins = self._origins(operations)
        if len(origins) < len(operations) or (self._is_brief and len(origins) > 1):
            return some([op.block for op in operations])
        return self._was.these(origins)

    def _placed_namer(self, operations: Sequence[Operation]) -> Namer:
        """It tells nothing from these, nor from what is set down after them."""
        later = {*self._targets([*operations, *self._untold.values()])}
        taken = {op.before.noun for op in operations if op.before}
        return replace(self._will_be, to_come=later, taken=taken)

    def _replacing(self) -> Iterator[Clause]:
        gone, coming = self._of_kind("take away"), self._of_kind("add", "move")
        new = [op for op in coming if any(same_place(op.block, old.block) for old in gone)]
        if gone and len(new) == len(gone):
            self._take({op.key for op in (*gone, *new)})
            place = "their place" if gone[1:] else "its place"
            yield "Remove", f"{self._subject(gone)}, and put {self._subject(new)} in {place}"

    def _removing(self) -> Iterator[Clause]:
        if not (
            spots := self._origins(gone := self._take({o.key for o in self._of_kind("take away")}))
        ):
            return
        was, name = self._was, self._subject(gone)
        if len(spots) == len(was.space.items) > 2:
            name = f"all {counted(len(spots), 'block')}"
        elif len(spots) > 1 and was.is_whole(spots) and not self._is_brief:
            every = f"all {counted(len(spots), 'block')}" if spots[2:] else "both blocks"
            name = f"{every} of {name}"
        elif "of the" in name and not self._is_brief:
            parts = _parts(was.space, spots)
            name = listed(
                [
                    f"{some([was.space.items[s] for s in part])} {place_of(was, part, spots)}"
                    for part in parts
                ],
                "and",
            )
        yield "Remove", name

    def _in_place(self) -> Iterator[Clause]:
        """What is turned, inverted or taken apart."""
        turns: dict[str, list[Operation]] = {}
        for form in self._plan.forms:
            spots = [self._was.space.spots[k] for k in form.keys if k in self._was.space.spots]
            is_whole = len(spots) == len(form.keys) > 1
            if form.name in IN_PLACE and is_whole and self._take(form.keys):
                name = self._was.these(spots)
                if form.name == "apart":
                    yield "Take", f"{name} apart"
                else:
                    yield (
                        "Turn",
                        f"{name} {_angle(form.angle) if form.name == 'turned' else 'upside down'}",
                    )
        for op in self._of_kind("move"):
            if op.before and op.turn and same_place(op.before, op.block) and _stays(op):
                turns.setdefault(_angle(op.turn), []).extend(self._take({op.key}))
        turned = [op for some_turned in turns.values() for op in some_turned]
        is_square = all(abs(math.remainder(op.block.yaw or 0, math.pi / 2)) < 0.01 for op in turned)
        if len(turns) > 1 and is_square:
            yield "Turn", f"{self._subject(turned)} square to the table"
        else:
            yield from (("Turn", f"{self._subject(ops)} {angle}") for angle, ops in turns.items())

    def _sorting(self) -> Iterator[Clause]:
        forms = [form for form in self._plan.forms if form.name.startswith("sorted ")]
        space, parts = self._will_be.space, []
        for form in forms:
            if spots := [space.spots[key] for key in form.keys if key in space.spots]:
                kind = _what_they_share([space.items[spot] for spot in spots], space)
                parts.append(f"{kind} {roughly(self._will_be, spots)}")
        if moved := self._take({key for form in forms for key in form.keys}):
            into = counted(len(parts), forms[0].name.split()[1])
            places = "" if self._is_brief else f": {listed(parts, 'and')}"
            yield "Sort", f"{counted(len(moved), 'block')} into {into}{places}"

    def _swapping(self) -> Iterator[Clause]:
        groups = self._rigid_groups(self._of_kind("move"))
        if len(groups) == 2:
            ends = [
                (min(self._origins(g), key=_lowest), min(self._targets(g), key=_lowest))
                for g in groups
            ]
            if all(math.dist(a, b) < 0.1 for a, b in zip(ends[0], ends[1][::-1], strict=True)):
                self._take({op.key for group in groups for op in group})
                yield "Swap", f"{self._subject(groups[0])} with {self._subject(groups[1])}"

    def _rigid_groups(self, moves: Sequence[Operation]) -> list[list[Operation]]:
        """Those that go the same way."""
        groups: dict[object, list[Operation]] = {}
        for op in moves:
            groups.setdefault(tuple(round(n, 1) for n in self._way(op)), []).append(op)
        return list(groups.values())

    def _way(self, operation: Operation) -> Spot:
        return add(self._targets([operation])[0], self._origins([operation])[0], -1)

    def _placing(self) -> Iterator[Clause]:
        groups = self._groups()
        singles = [group[0] for group, _ in groups if len(group) == 1]
        if len(singles) > 1 and (place := self._shared_place(singles)):
            self._take({op.key for op in singles})
            groups = [(group, form) for group, form in groups if len(group) > 1]
            yield "Put", place
        for group, form in groups:
            self._take({op.key for op in group})
            yield self._clause(group, form)

    def _groups(self) -> list[tuple[list[Operation], Form | None]]:
        """What is told together, in the order of building."""
        space, left = self._will_be.space, dict(self._untold)
        found: list[tuple[list[Operation], Form | None]] = []

        def group(keys: Collection[int], form: Form | None = None) -> None:
            if operations := [left.pop(key) for key in list(left) if key in keys]:
                found.append((operations, form if len(operations) == len(keys) else None))

        for form in (f for f in self._plan.forms if f.name not in IN_PLACE):
            group(form.keys, form)
        for spot, item in space.items.items():
            if space.role(item).holds:
                group({space.items[held].key for held in space.all_on([spot])})
        for rigid in self._rigid_groups([op for op in left.values() if op.kind == "move"]):
            is_one = (
                len(rigid) == len(left) or len(_parts(self._was.space, self._origins(rigid))) == 1
            )
            if len(rigid) > 1 and is_one:
                group({op.key for op in rigid})
        for part in _parts(space, self._targets(list(left.values()))):
            for piece in self._pieces(part):
                group({space.items[spot].key for spot in piece})
        order = list(self._untold)
        return sorted(found, key=lambda each: order.index(each[0][0].key))

    def _pieces(self, part: list[Spot]) -> list[list[Spot]]:
        """A part that has no name is told as a few straight lines, if it was built so."""
        namer, (wide, deep, high) = self._will_be, self._will_be.sides(part)
        is_outline = high == 1 and len(part) == wide * deep - (wide - 2) * (deep - 2)
        if len(part) == 1 or is_outline or namer.form(part) != "structure":
            return [part]
        lines = [part[:1]]
        for spot in part[1:]:
            longer = [*lines[-1], spot]
            goes_on = len(_parts(namer.space, longer)) == 1 and namer.form(longer) in (
                "tower",
                "row",
            )
            lines[-1:] = [longer] if goes_on else [lines[-1], [spot]]
        return lines if len(lines) <= _MOST_PARTS and not self._is_brief else [part]

    def _shared_place(self, singles: Sequence[Operation]) -> str:
        """For blocks that go one each to like places, as onto each of several."""
        namer, spots = self._placed_namer(singles), self._targets(singles)
        kinds, what = {op.block.noun for op in singles}, some([singles[0].block])
        if len(kinds) > 1 and not self._is_brief:
            return ""
        supports = namer.supports(spots)
        if (
            len(kinds) == 1
            and len(supports) == len(spots)
            and all(s[2] for s in spots)
            and not {*supports} & {*namer.to_come}
        ):
            return f"{what} on each of {namer.these(supports).replace('both', 'the two', 1)}"
        if (
            len(kinds) == 1
            and len(spots) == 4
            and all(named_place(namer, [s]).endswith("corner") and not s[2] for s in spots)
        ):
            return f"{what} in each corner"
        middle = centroid(spots)
        hubs = [
            s for s in namer.space.items if s not in namer.to_come and math.dist(s, middle) < 0.3
        ]
        if len(spots) > 2 and hubs and all(math.dist(s, hubs[0]) < 2 for s in spots):
            sides = (
                "at the corners of"
                if abs(spots[0][0] - middle[0]) > 0.5 < abs(spots[0][1] - middle[1])
                else "around"
            )
            return f"{self._subject(singles)} {sides} {namer.singled_out(hubs[0])}"
        if not self._is_brief or supports:
            return ""
        regions = list(dict.fromkeys(map(namer.region, spots)))
        return f"{self._subject(singles)} on the table, {listed(regions, 'and')}"

    def _clause(self, operations: list[Operation], form: Form | None) -> Clause:
        namer, spots = self._placed_namer(operations), self._targets(operations)
        space, subject = namer.space, self._subject(operations)
        lowest = sorted(spots, key=_lowest)
        below = namer.supports(lowest[:1])
        if form is None and below and space.role(space.items[below[0]]).holds:
            return "Put", f"{subject} in {namer.singled_out(below[0])}"
        is_moved = len(self._origins(operations)) == len(operations)
        if form is None and (
            len(spots) == 1 or (is_moved and len(self._rigid_groups(operations)) == 1)
        ):
            return self._as_one(operations, subject, namer, lowest)
        if self._is_curt:
            return in_brief(namer, spots, form)
        is_group = form is not None and form.name == "group"
        return structure(
            namer, spots, form, Material(subject) if is_group else self._material(operations)
        )

    def _material(self, operations: Sequence[Operation]) -> Material:
        was, origins = self._was, self._origins(operations)
        if self._is_brief or len(origins) < len(operations):
            return Material()
        if len({op.block.noun for op in operations}) == 1:
            return Material(was.of_one_kind(origins))
        names = {was.space.items[spot].key: was.singled_out(spot) for spot in origins}
        doubles = {
            op.key: names[op.key] for op in operations if names[op.key] != f"the {op.block.noun}"
        }
        return Material(each=doubles if len(operations) <= _MOST_PARTS else None)

    def _as_one(
        self, operations: list[Operation], subject: str, namer: Namer, spots: list[Spot]
    ) -> Clause:
        """One object, or several that keep their arrangement."""
        own = {*spots, *namer.to_come}
        place = place_of(namer, spots)
        if self._is_brief and not on_or_under(namer, spots[:1], own):
            place = named_place(namer, spots) or namer.region(spots[0])
        way = self._way(operations[0]) if operations[0].before else (0, 0, 0)
        parts = [(n, words) for n, words in namer.directions.parts((way[0], way[1], 0)) if n > 0.02]
        rests = on_or_under(namer, spots[:1], own) or place.startswith("against")
        rests = rests or named_place(namer, spots)
        is_scattered = len(_parts(namer.space, spots)) > 1
        if (len(parts) == 1 and not rests) or (parts and is_scattered):
            stride = " and ".join(f"{namer.space.length_text(n)} {words.way}" for n, words in parts)
            near = "" if is_scattered else beside(namer, spots[0], own)
            return "Move", f"{subject} {stride}{f', so that it is {near}' * bool(near)}"
        return "Put", f"{subject} {place}"


def _what_they_share(blocks: Sequence[Block], space: Space) -> str:
    if len({block.color for block in blocks}) == 1:
        return blocks[0].color if blocks[0].shape == CUBE or blocks[1:] else f"the {blocks[0].noun}"
    width = space.length_text(max(space.size_of(blocks[0])), roughly=True)
    is_one_size = all(is_same_size(space.size_of(b), space.size_of(blocks[0])) for b in blocks)
    shape = f"{blocks[0].shape}s" if len({block.shape for block in blocks}) == 1 else "blocks"
    return f"the {width} {shape}" if is_one_size else f"the {shape}"


def _stays(operation: Operation) -> bool:
    before, after = operation.before and operation.before.position, operation.block.position
    return bool(before and after and math.dist(before, after) < 0.001)


def _lowest(spot: Spot) -> float:
    return spot[2]


def _angle(radians: float) -> str:
    degrees = round(abs(math.degrees(radians)))
    sense = "" if degrees == 180 else " anticlockwise" if radians > 0 else " clockwise"
    return f"{degrees} degrees{sense}"


def _parts(space: Space, spots: Sequence[Spot]) -> list[list[Spot]]:
    """Those that are joined belong together. All keep the order of `spots`."""
    if not space.snaps:
        groups = sorted(space.groups(spots), key=lambda group: min(map(spots.index, group)))
        return [sorted(group, key=spots.index) for group in groups]
    waiting, found = dict.fromkeys(spots), []
    while waiting:
        part = [next(iter(waiting))]
        for spot in part:
            part += (space.neighbours([spot], FACES) & waiting.keys()).difference(part)
        found.append([spot for spot in waiting if spot in part])
        waiting = {spot: None for spot in waiting if spot not in part}
    return found
