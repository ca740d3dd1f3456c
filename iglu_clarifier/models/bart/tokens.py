"""BART's tokens."""

from __future__ import annotations

from pathlib import Path

from tokenizers import Tokenizer

from iglu_clarifier.errors import InputError
from iglu_clarifier.language.version import LANGUAGE, language_words
from iglu_clarifier.models.bart.prompts import parser_target
from iglu_clarifier.models.runtime.interface import EOS, Tokens

MAX_INPUT_TOKENS = 512


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    # A "</s>" in a command is text like any other.
    tokenizer.encode_special_tokens = True
    return tokenizer


def encode(tokenizer: Tokenizer, text: str) -> Tokens:
    tokens: Tokens = tokenizer.encode(text).ids
    if len(tokens) > MAX_INPUT_TOKENS:
        raise InputError(
            f"the command comes to {len(tokens)} model tokens; the limit is {MAX_INPUT_TOKENS}"
        )
    return tokens


def program_tokens(tokenizer: Tokenizer, language: int = LANGUAGE) -> Tokens:
    """The tokens of that language's words and of numbers, and the end token."""
    words = [
        *language_words(language),
        *map(str, range(1001)),
        *(str(10**power) for power in range(4, 13)),
    ]
    text = parser_target(" ".join(words), language)
    return sorted({EOS, *tokenizer.encode(text, add_special_tokens=False).ids})
