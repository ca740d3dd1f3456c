"""The shipped reader: BART writes programs, and the verifier checks each against the words."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from iglu_clarifier.dialogue.requests import (
    FULL_FIT,
    NEGLIGIBLE,
    Candidate,
    Candidates,
    Fit,
    Situation,
)
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.slots import Slotted, fill_slots
from iglu_clarifier.models.protocols import Parse, Parser, Parsing, Verifier, Verify
from iglu_clarifier.models.readers.parser_repairs import repaired
from iglu_clarifier.scene.vocabulary import CUBE

# A less likely program is never built or read back on its own strength, and stays in doubt.
_WORTH_VERIFYING, _UNVERIFIED = 0.01, Fit(0.3)
# Vosk's "[unk]" is no word that anybody said.
_UNHEARD = "unk"


@dataclass(frozen=True)
class ParserReader:
    """Of a situation, the parser is given only the words and the kind of the open question."""

    parser: Parser
    verifier: Verifier

    def read(self, situations: Sequence[Situation]) -> list[Candidates]:
        slotted = [_slotted(each) for each in situations]
        asked = [Parse(a.question_kind, b.text) for a, b in zip(situations, slotted, strict=True)]
        found = list(map(_grammatical, self.parser.parse(asked), slotted, situations))
        checks = {
            number: Verify(asked[number].context, asked[number].text, programs)
            for number, candidates in enumerate(found)
            if (programs := tuple(p for p, each in candidates.items() if _needs_verifying(each)))
        }
        replies = self.verifier.verify(list(checks.values())) if checks else []
        for (number, check), fits in zip(checks.items(), replies, strict=True):
            for program, fit in zip(check.programs, fits, strict=True):
                fit = _in_own_words(fit, slotted[number])
                found[number][program] = found[number][program]._replace(fit=fit)
        return [
            tuple(repaired(list(candidates.values()), words, situation))
            for candidates, words, situation in zip(found, slotted, situations, strict=True)
        ]


def _slotted(situation: Situation) -> Slotted:
    names = (name for block in situation.scene.blocks for name in (block.color, block.shape))
    return fill_slots(situation.words, situation.vocabulary, {CUBE, *names})


def _grammatical(parsing: Parsing, slotted: Slotted, situation: Situation) -> dict[str, Candidate]:
    """The candidates that the grammar accepts, by the text that the parser wrote."""
    found = {}
    for program, probability in parsing.candidates:
        with suppress(InputError):
            if probability > NEGLIGIBLE:
                meaning = read_program(slotted.restore(program), situation.vocabulary)
                fit = FULL_FIT if meaning == s.NONE else _UNVERIFIED
                found[program] = Candidate(meaning, probability, fit)
    return found


def _needs_verifying(candidate: Candidate) -> bool:
    return candidate.probability >= _WORTH_VERIFYING and candidate.meaning != s.NONE


def _in_own_words(fit: Fit, slotted: Slotted) -> Fit:
    named = (word for word in fit.unaccounted if word != _UNHEARD)
    return Fit(fit.probability, tuple(slotted.restore(word).replace("_", " ") for word in named))
