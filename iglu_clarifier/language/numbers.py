"""Writes large numbers, decimals and fractions in digits, which the parser reads best."""

from __future__ import annotations

import re
from dataclasses import dataclass

from text_to_num import find_numbers

# Smaller ones stay words, since "the red one" and "two of them" are more than numbers.
_LEAST = 21
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|\S")
_DIGITS = re.compile(r"(?<![0-9.])[0-9]{1,4}(?![0-9]|\.[0-9]|st|nd|rd|th)")
_FRACTION = re.compile(r"(?<![\w./])(?:([0-9]{1,3}) (?:and )?)?([0-9]{1,2})/([1-9][0-9]?)(?![\w/])")
_AND_A_FRACTION, _ARTICLE = re.compile(r" and [0-9]+/"), re.compile(r"(?i)\ba $")
_SIGNS = {"\N{VULGAR FRACTION ONE HALF}": " 1/2", "\N{VULGAR FRACTION ONE QUARTER}": " 1/4"}
_SIGNS["\N{VULGAR FRACTION THREE QUARTERS}"] = " 3/4"


@dataclass(frozen=True)
class _Token:
    """As text2num takes it."""

    found: re.Match[str]

    def text(self) -> str:
        return self.found[0]

    def nt_separated(self, previous: _Token) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def counts_in(text: str) -> list[int]:
    """The whole numbers, in words or in digits."""
    tokens = [_Token(found) for found in _TOKEN.finditer(text.replace("-", " "))]
    spelled = (n.value for n in find_numbers(tokens, "en", 0) if not n.is_ordinal)
    return [*(int(n) for n in spelled if n % 1 == 0), *map(int, _DIGITS.findall(text))]


def in_digits(text: str) -> str:
    """ "One hundred and fifty" becomes "150", and "1 1/2" becomes "1.5"."""
    tokens = [_Token(found) for found in _TOKEN.finditer(text)]
    for number in reversed(find_numbers(tokens, "en", 0)):
        start, end = tokens[number.start].found.start(), tokens[number.end - 1].found.end()
        is_measure = number.value >= _LEAST or number.value % 1 or _AND_A_FRACTION.match(text, end)
        if is_measure and not number.is_ordinal:
            before = _ARTICLE.sub("", text[:start]) if number.value >= 100 else text[:start]
            text = f"{before}{number.text}{text[end:]}"
    text = " ".join(text.translate(str.maketrans(_SIGNS)).split())
    return _FRACTION.sub(
        lambda m: f"{int(m[1] or 0) + int(m[2]) / int(m[3]):.3f}".rstrip("0").rstrip("."), text
    )
