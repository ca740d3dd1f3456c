"""Program text to syntax tree."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken, v_args

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.language import syntax as s
from iglu_clarifier.scene.vocabulary import Color, Thing, Vocabulary, built_in

MAX_PROGRAM_WORDS = 200
_FORMS = re.compile(
    r"(?P<NUMBER>[0-9]{1,12})|(?P<DECIMAL>[0-9]{1,6}\.[0-9]{1,6})|(?P<LETTER>[A-Z])"
)


def read_program(text: str, vocabulary: Vocabulary | None = None) -> s.Meaning:
    """Parse any meaning. Raises InputError if the text is none."""
    spaced = text.replace("(", " ( ").replace(")", " ) ").replace(";", " ; ")
    words = spaced.replace(" point ", ".").split()
    if len(words) > MAX_PROGRAM_WORDS:
        raise InputError(f"a program has at most {MAX_PROGRAM_WORDS} words")
    parser: Any = _parser().parse_interactive("")
    for position, word in enumerate(words):
        try:
            parser.feed_token(Token(_terminal(word, vocabulary or built_in()), word))
        except (KeyError, UnexpectedToken) as error:
            where = " ".join(words[max(0, position - 3) : position + 1])
            raise InputError(f"not a program: unexpected last word in {quoted(where)}") from error
    try:
        meaning: Any = parser.feed_eof()
    except UnexpectedToken as error:
        raise InputError(f"not a program: {quoted(text)} ends too early") from error
    return s.Signal(str(meaning)) if isinstance(meaning, str) else meaning


def is_spellable(program: s.Program) -> bool:
    """Whether its text reads back as the same tree, whatever vocabulary its names are from."""
    colors = {getattr(node, "color", None) for node in s.walk(program)}
    colors |= {color for node in s.walk(program) for color in getattr(node, "colors", ())}
    names = {getattr(node, field, None) for node in s.walk(program) for field in ("noun", "figure")}
    known = Vocabulary(
        {name.replace("_", " "): Color() for name in colors if name},
        {name.replace("_", " "): Thing(block=True) for name in names if name},
        {},
    )
    try:
        return read_program(str(program), known) == program
    except InputError:
        return False


def _terminal(word: str, vocabulary: Vocabulary) -> str:
    if word in keywords():
        return keywords()[word]
    if form := _FORMS.fullmatch(word):
        return str(form.lastgroup)
    if vocabulary.colors_called(word):
        return "COLOR"
    if vocabulary.things_called(word) or vocabulary.figures_called(word):
        return "NAME"
    raise KeyError(word)


@cache
def keywords() -> dict[str, str]:
    """The grammar's own words, with their terminals.

    Looking whole words up here keeps "corner" from matching the start of "corners".
    """
    words = {}
    for terminal in (each for each in _parser().terminals if each.name != "NUMBER"):
        for word in terminal.pattern.value.removeprefix("(?:").split("|"):
            words[word if terminal.pattern.type == "str" else word.rstrip(")")] = terminal.name
    return words


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    # These options also suit lark-parser 0.12, which the ROS wheels install over lark.
    return Lark(grammar, parser="lalr", maybe_placeholders=True, transformer=_Builder())


def _of_kind(items: tuple[Any, ...], kind: Any) -> tuple[Any, ...]:
    return tuple(item for item in items if isinstance(item, kind))


def _word(token: Token | None) -> Any:
    return None if token is None else str(token)


@v_args(inline=True)
class _Builder(Transformer):  # type: ignore[type-arg]
    def NUMBER(self, token: Token) -> int:  # noqa: N802 - lark calls it by the terminal's name
        return int(token)

    def program(self, *steps: s.Step) -> s.Program:
        return s.Program(steps)

    def face(self, direction: Token) -> s.Face:
        return s.Face(str(direction))

    def stand(self, side: Token) -> s.Stand:
        return s.Stand(str(side))

    def place(
        self, shape: Token, figure: str | None, size: s.Size, color: Token, noun: Token, *rest: Any
    ) -> s.Place:
        step = s.Place(_word(shape), size, str(color), *rest)
        return replace(step, noun=_word(noun), figure=figure)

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

    def gather(self, blocks: s.Blocks, shape: Token, *rest: Any) -> s.Gather:
        return s.Gather(blocks, str(shape), *rest)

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

    def answer(self, reply: Token, fragment: s.Answer, was: Token | None) -> s.Answer:
        return replace(fragment, correction=reply == "instead", was=_word(was))

    def fragment(self, shape: Token, size: Any, color: Token, *rest: Any) -> s.Answer:
        return s.Answer(False, _word(shape), size, _word(color), *rest)

    def inquiry(self, word: Token, blocks: s.Blocks) -> s.Inquiry:
        return s.Inquiry(str(word), blocks)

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
