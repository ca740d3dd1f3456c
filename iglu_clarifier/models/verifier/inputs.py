"""The tokens that the verifier reads, shared by training and inference."""

from __future__ import annotations

from pathlib import Path

from tokenizers import Encoding, Tokenizer

from iglu_clarifier.models.bart.prompts import parser_input

_MAX_TOKENS = 512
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
    """The open question's kind comes last, so that the program's words keep their numbers."""
    return tokenizer.encode(words, [*program.split(), *["|", context] * bool(context)], True)
