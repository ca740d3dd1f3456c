"""What is needed of each kind of model. Each call takes a batch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from iglu_clarifier.dialogue.requests import (
    Fit,
    Judge,
    Judgement,
    Rank,
    Ranking,
)

Asked = TypeVar("Asked", contravariant=True)
Read = TypeVar("Read")


class Reader(Protocol[Asked, Read]):
    """It writes whole programs, and never poses or goals. What they come to is the planner's."""

    def read(self, requests: Sequence[Asked], /) -> list[Read]: ...


@dataclass(frozen=True)
class Parse:
    """A text for the parser, after the text of a `ParserContext`."""

    context: str
    text: str
    wide: bool = False


@dataclass(frozen=True)
class Parsing:
    # Program text and probability, likeliest first.
    candidates: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Verify:
    """Does each of these programs explain every word? Replied by a Fit for each."""

    context: str
    text: str
    programs: tuple[str, ...]


class Parser(Protocol):
    @property
    def language(self) -> int:
        """The version of the program language that it writes."""

    @property
    def known_words(self) -> frozenset[str]:
        """Those that it has often met in commands that it understood."""

    def parse(self, requests: Sequence[Parse]) -> list[Parsing]: ...


class Verifier(Protocol):
    def verify(self, requests: Sequence[Verify]) -> list[tuple[Fit, ...]]: ...


class Generator(Protocol):
    @property
    def label(self) -> str:
        """What runs it, such as "onnxruntime, int8, cpu"."""

    def judge(self, requests: Sequence[Judge]) -> list[Judgement]: ...


class Ranker(Protocol):
    def rank(self, requests: Sequence[Rank]) -> list[Ranking]: ...
