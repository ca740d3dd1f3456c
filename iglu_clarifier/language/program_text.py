"""Program text to syntax tree."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, UnexpectedToken

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree_builder import TreeBuilder
from iglu_clarifier.language.version import reserved_words
from iglu_clarifier.scene.vocabulary import Color, Thing, Vocabulary, built_in

MAX_PROGRAM_WORDS = 400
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
    for field in ("colors", "then"):
        colors |= {color for node in s.walk(program) for color in getattr(node, field, ())}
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
    if word in keywords() and word in reserved_words():
        return keywords()[word]
    if form := _FORMS.fullmatch(word):
        return str(form.lastgroup)
    if vocabulary.colors_called(word):
        return "COLOR"
    if vocabulary.things_called(word) or vocabulary.figures_called(word):
        return "NAME"
    return keywords()[word]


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


def grammar() -> str:
    return files(__package__).joinpath("grammar.lark").read_text("utf-8")


def reference() -> str:
    """What each word means, as the manual and a language model are told it."""
    return files(__package__).joinpath("reference.md").read_text("utf-8")


@cache
def _parser() -> Lark:
    # These options also suit lark-parser 0.12, which the ROS wheels install over lark.
    return Lark(grammar(), parser="lalr", maybe_placeholders=True, transformer=TreeBuilder())
