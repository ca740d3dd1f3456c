"""The tokens that the verifier reads, shared by training and inference."""

from __future__ import annotations

from difflib import SequenceMatcher
from pathlib import Path

from tokenizers import Encoding, Tokenizer

from iglu_clarifier.models.bart.prompts import parser_input
from iglu_clarifier.models.readers.context import ParserContext

_MAX_TOKENS = 512
_NEAR_A_CHANGE = 4
WORDS, PROGRAM = 0, 1


def load_pair_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    # A "[SEP]" in a command is text like any other.
    tokenizer.encode_special_tokens = True
    return tokenizer


def words_in(text: str) -> list[str]:
    return parser_input("", text).split()


def encode_pair(tokenizer: Tokenizer, context: str, words: list[str], program: str) -> Encoding:
    """What it needs of the context comes last, so that the program's words keep their numbers."""
    shown, tokens = ParserContext.read(context), program.split()
    told = ["click"] * len(shown.clicks) + ["table"] * shown.table + [shown.kind] * bool(shown.kind)
    if tokens[:1] == ["choice"]:
        told += " / ".join(shown.choices).split()
    elif tokens[:1] == ["instead"] and shown.command:
        tokens = _changes(shown.program, tokens[1:])
    return tokenizer.encode(words, [*tokens, *["|"] * bool(told), *told], True)


def _changes(old: list[str], new: list[str]) -> list[str]:
    """A revision with what it changes in brackets, as in "place 3 [ red > blue ] above it"."""
    tokens = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            tokens += ["[", *old[a:b], ">", *new[c:d], "]"]
        elif b - a > 2 * _NEAR_A_CHANGE + 1:
            tokens += [*old[a : a + _NEAR_A_CHANGE], "~", *old[b - _NEAR_A_CHANGE : b]]
        else:
            tokens += old[a:b]
    return tokens
