"""Builds the syntax tree, with one method for each rule of grammar.lark."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from iglu_clarifier.language import syntax as s


def _of_kind(items: tuple[Any, ...], kind: Any) -> tuple[Any, ...]:
    return tuple(item for item in items if isinstance(item, kind))


def _word(token: Token | None) -> Any:
    return None if token is None else str(token)


@v_args(inline=True)
class TreeBuilder(Transformer):  # type: ignore[type-arg]
    def NUMBER(self, token: Token) -> int:  # noqa: N802 - lark calls it by the terminal's name
        return int(token)

    def program(self, *steps: s.Step) -> s.Program:
        return s.Program(steps)

    def face(self, direction: Token) -> s.Face:
        return s.Face(str(direction))

    def stand(self, side: Token) -> s.Stand:
        return s.Stand(str(side))

    def place(
        self, spacing: s.Spacing, shape: Token, figure: str, size: s.Size, *rest: Any
    ) -> s.Place:
        color, sequence, noun, *where = rest
        then, pattern = sequence or ((), None)
        step = s.Place(_word(shape), size, str(color), *where)
        step = replace(step, noun=_word(noun), figure=figure, spacing=spacing)
        return replace(step, then=then, pattern=pattern)

    def sequence(self, *words: Token | None) -> tuple[tuple[str, ...], str | None]:
        return tuple(map(str, words[:-1])), _word(words[-1])

    def remove(self, blocks: s.Blocks) -> s.Remove:
        return s.Remove(blocks)

    def replace(self, blocks: s.Blocks, color: Token, noun: Token | None) -> s.Replace:
        return s.Replace(blocks, str(color), _word(noun))

    def move(self, blocks: s.Blocks, location: s.Location) -> s.Move:
        return s.Move(blocks, location)

    def shift(self, blocks: s.Blocks, offset: s.Offset | Token) -> s.Shift:
        return s.Shift(blocks, offset if isinstance(offset, s.Offset) else None)

    def swap(self, blocks: s.Blocks, others: s.Blocks | None) -> s.Swap:
        return s.Swap(blocks, others)

    def gather(
        self, blocks: s.Blocks, spacing: s.Spacing, shape: Token, order: str | None, *where: Any
    ) -> s.Gather:
        step = s.Gather(blocks, str(shape), *where)
        return replace(step, spacing=spacing, order=order)

    def spacing(self, amount: int | Token, unit: Token | None = None) -> s.Spacing:
        return str(amount) if unit is None else self.length(amount, unit)

    def order(self, rank: Token) -> str:
        return str(rank)

    def rotate(self, blocks: s.Blocks, turning: tuple[Any, ...]) -> s.Rotate:
        return s.Rotate(blocks, *turning)

    def angle(self, degrees: int, sense: Token | None) -> tuple[Any, ...]:
        return ("by", degrees, _word(sense))

    def open_angle(self, _: Token) -> tuple[Any, ...]:
        return ("by",)

    def toward(self, goal: s.Offset | s.Blocks | s.Area) -> tuple[Any, ...]:
        return ("toward", goal)

    def aligned(self, word: Token, reference: s.Blocks | s.Area) -> tuple[Any, ...]:
        return (str(word), reference)

    def posture(self, word: Token) -> tuple[Any, ...]:
        return (str(word),)

    def sort(self, blocks: s.Blocks, by: Token, shape: Token, location: s.Location) -> s.Sort:
        return s.Sort(blocks, str(by), _word(shape), location)

    def dismantle(self, blocks: s.Blocks) -> s.Dismantle:
        return s.Dismantle(blocks)

    def invert(self, blocks: s.Blocks) -> s.Invert:
        return s.Invert(blocks)

    def resize(self, blocks: s.Blocks, size: int | Token | s.Blocks) -> s.Resize:
        return s.Resize(blocks, str(size) if isinstance(size, Token) else size)

    def extend(self, blocks: s.Blocks, size: int | Token, color: Token, way: s.Heading) -> s.Extend:
        return s.Extend(blocks, str(size) if isinstance(size, Token) else size, _word(color), way)

    def fill(self, blocks: s.Blocks, color: Token | None) -> s.Fill:
        return s.Fill(blocks, _word(color))

    def restore(self, blocks: s.Blocks) -> s.Restore:
        return s.Restore(blocks)

    def redo(self, builds: int | None) -> s.Redo:
        return s.Redo(1 if builds is None else builds)

    def copy(self, blocks: s.Blocks, location: s.Location, *material: Token | None) -> s.Copy:
        return s.Copy(blocks, location, *map(_word, material))

    def mirror(self, blocks: s.Blocks, across: Token | None, way: s.Offset | Token) -> s.Mirror:
        return s.Mirror(blocks, way if isinstance(way, s.Offset) else None, across is not None)

    def undo(self, builds: int | Token | None) -> s.Undo:
        return s.Undo(1 if builds is None else builds if isinstance(builds, int) else None)

    def again(self, changes: s.Answer) -> s.Again:
        return s.Again(changes)

    def repeat(self, times: int) -> s.Repeat:
        return s.Repeat(times)

    def do(self, blocks: s.Blocks) -> s.Do:
        return s.Do(blocks)

    def revision(self, word: Token, program: s.Program) -> s.Revision:
        return s.Revision(program, word == "also")

    def choice(self, number: int) -> s.Chosen:
        return s.Chosen(number)

    def answer(self, reply: Token, fragment: s.Answer, was: Token | None) -> s.Answer:
        return replace(fragment, correction=reply == "instead", was=_word(was))

    def fragment(self, shape: Token, size: Any, color: Token, *rest: Any) -> s.Answer:
        return s.Answer(False, _word(shape), size, _word(color), *rest)

    def inquiry(self, word: Token, blocks: s.Blocks) -> s.Inquiry:
        return s.Inquiry(str(word), blocks)

    def whether(self, blocks: s.Blocks, location: s.Location) -> s.Inquiry:
        return s.Inquiry("whether", blocks, location)

    def help(self, topic: str | None) -> s.Signal:
        return s.Signal("help", topic)

    def topic(self, word: Token) -> str:
        return str(word)

    def figure(self, name: Token) -> str:
        return str(name)

    def length(self, amount: int | Token, unit: Token) -> s.Length:
        return s.Length(float(amount), str(unit))

    def sparing(self, reference: s.Blocks | s.Area) -> s.Blocks | s.Area:
        return reference

    def size(self, *sides: Any) -> s.Size:
        return str(sides[0]) if isinstance(sides[0], str) else sides

    def heading(self, sense: Token, *ways: Any) -> s.Heading:
        return s.Heading(str(sense), _of_kind(ways, s.Offset))

    def limit(self, level: s.Blocks | s.Area | int | None = None) -> s.Limit:
        return s.Limit(level)

    def narrowed(self, *parts: Any) -> s.Location:
        *ranks, place = parts
        if not ranks and isinstance(place, s.Relative):
            return place
        return s.At(None if str(place) == s.OPEN else place, tuple(map(str, ranks)))

    def grounded(self, place: s.Relative) -> s.At:
        return s.At(place, grounded=True)

    def onward(self, place: s.Relative | s.Blocks | s.Area) -> s.At:
        return s.At(place, onward=True)

    def against(self, *parts: Any) -> s.At:
        *side, reference = parts
        place = s.Side(tuple(side), reference) if side else s.Nearby("beside", reference)
        return s.At(place, touching=True)

    def bridging(self, reference: s.Blocks) -> s.Nearby:
        return s.Nearby("bridging", reference)

    def side(self, *parts: Any) -> s.Side:
        return s.Side(parts[:-1], parts[-1])

    def above(self, reference: Any) -> s.Side:
        return s.Side((s.Offset.toward("up"),), reference)

    def below(self, reference: Any) -> s.Side:
        return s.Side((s.Offset.toward("down"),), reference)

    def nearby(self, word: Token, reference: Any) -> s.Nearby:
        return s.Nearby(str(word), reference)

    def between(self, reference: s.Blocks) -> s.Nearby:
        return s.Nearby("between", reference)

    def offset(self, *strides: tuple[s.Distance, str]) -> s.Offset:
        return s.Offset(strides)

    def stride(self, distance: s.Distance, direction: Token) -> tuple[s.Distance, str]:
        return (distance, str(direction))

    def distance(self, amount: int | Token, unit: Token) -> s.Distance:
        whole = isinstance(amount, int) and unit == "cells"
        return int(amount) if whole else s.Length(float(amount), str(unit))

    def area(self, *words: Token) -> s.Area:
        return s.Area(str(words[-1]), str(words[0]) if words[1:] else None)

    def named_cell(self, letter: Token, row: int) -> s.Area:
        return s.Area("cell", numbers=(ord(letter) - ord("A") + 1, row))

    def coordinates(self, x: int, y: int) -> s.Area:
        return s.Area("spot", numbers=(x, y))

    def signed(self, minus: Token | None, number: int) -> int:
        return -number if minus else number

    def blocks(self, *parts: s.Selection) -> s.Blocks:
        return s.Blocks(parts)

    def select(self, quantifier: Token | int, *parts: Any) -> s.Select:
        (unit,) = _of_kind(parts, tuple) or ((None, None),)
        words = _of_kind(parts, Token)
        return s.Select(
            quantifier if isinstance(quantifier, int) else str(quantifier),
            _of_kind(parts, s.Quality),
            tuple(str(word) for word in words if word.type == "COLOR"),
            unit[0],
            unit[1],
            tuple(relation for run in _of_kind(parts, list) for relation in run),
            parts[-1],
            next((str(word) for word in words if word.type == "NAME"), None),
        )

    def pronoun(self, word: Token) -> s.Pronoun:
        return s.Pronoun(str(word))

    def quality(self, modifier: Token | None, word: Token) -> s.Quality:
        return s.Quality(str(word), _word(modifier))

    def unit(self, word: Token, size: int | None) -> tuple[str, int | None]:
        return (str(word), size)

    def link(self, word: Token, target: s.Selection | s.Area) -> list[s.Link]:
        return [s.Link(str(word), target)]

    def exceptions(self, *targets: s.Selection | s.Area) -> list[s.Link]:
        return [s.Link("except", target) for target in targets]

    def among(self, target: s.Selection) -> list[s.Link]:
        return [s.Link("of", target)]

    def located(self, place: s.Relative) -> list[s.Relative]:
        return [place]

    def within(self, area: s.Area) -> list[s.Link]:
        return [s.Link("in", area)]
