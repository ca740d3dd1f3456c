"""What some models make of some examples."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iglu_clarifier.dialogue.readings import Outcome, Reading
from iglu_clarifier.dialogue.requests import Fit
from iglu_clarifier.dialogue.trust import Trust
from iglu_clarifier.models.protocols import Parse, Parser, Verifier, Verify


class Understood(NamedTuple):
    """The likeliest program."""

    program: str
    probability: float
    fit: Fit

    def is_sure(self, trust: Trust) -> bool:
        """Whether a plan of a block or two would be built with no read-back."""
        outcome = Outcome((Reading(self.probability, fit=self.fit),))
        return trust.is_enough(outcome, harm=2)


def understood(parser: Parser, verifier: Verifier, asked: Sequence[Parse]) -> list[Understood]:
    best = [(*parsing.candidates, ("unknown", 0.0))[0] for parsing in parser.parse(asked)]
    checks = [Verify(a.context, a.text, (p,)) for a, (p, _) in zip(asked, best, strict=True)]
    fits = verifier.verify(checks)
    return [Understood(*found, fit) for found, (fit,) in zip(best, fits, strict=True)]
