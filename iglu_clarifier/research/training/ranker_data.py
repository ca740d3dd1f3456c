"""The ranker's examples, and what can be counted from them."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.requests import Rank
from iglu_clarifier.dialogue.state import Options, State
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.models.ranking.lexical import stems_of
from iglu_clarifier.models.ranking.scoring import WordOdds
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.scene.table import Table
from iglu_clarifier.settings import BENCHMARK, Settings

_AT_ONCE = 64
# A rarer word gets no entry. It would mark the few training questions that have it.
_LEAST_COMMANDS = 10
# The share of a command's words that its question repeats, worth so many observations.
_ECHO_PRIOR, _ECHO_PRIOR_ROWS = 0.25, 3
_SMOOTHING = 0.3


class Example(NamedTuple):
    # It has no generated question: the generator has learned these rows' answers.
    request: Rank
    # What a person asked.
    question: str

    @property
    def wording(self) -> str:
        """The same for commands that differ only in case and punctuation."""
        return " ".join(words_of(self.request.command))


def examples_of(rows: Sequence[Row], settings: Settings) -> list[Example]:
    """Each row with the question about its gap, if the default mode asks one."""
    pipeline = Pipeline.load(settings, ranks=False)
    options, examples = Options(read_calibration(settings.calibration), BENCHMARK), []
    for start in tqdm(range(0, len(rows), _AT_ONCE), "reading", unit="batch"):
        batch = rows[start : start + _AT_ONCE]
        turns = pipeline.run_all(
            [respond(State(Table(row.scene)), Words(row.command), options) for row in batch]
        )
        for row, turn in zip(batch, turns, strict=True):
            if isinstance(turn, ClarifierError):
                raise turn
            examples.append(Example(Rank("", row.command, turn.gap_question), row.question))
    return examples


def questions_of(examples: Sequence[Example]) -> list[str]:
    """The bank to learn on. IGLU's own would teach that dev's questions are always wrong."""
    return sorted({example.question for example in examples})


def word_odds(examples: Sequence[Example]) -> WordOdds:
    repeats = Counter(example.wording for example in examples)
    commands = Counter(stem for wording in repeats for stem in set(stems_of(wording)))
    said: defaultdict[str, float] = defaultdict(float)
    asked, echoed, total = said.copy(), said.copy(), 0.0
    for example in examples:
        # One command has dozens of rows.
        weight = repeats[example.wording] ** -0.5
        command, question = set(stems_of(example.wording)), set(stems_of(example.question))
        for sums, stems in ((said, command), (asked, question), (echoed, command & question)):
            for stem in stems:
                sums[stem] += weight
        total += weight

    def echo(stem: str) -> float:
        rate = (echoed[stem] + _ECHO_PRIOR * _ECHO_PRIOR_ROWS) / (said[stem] + _ECHO_PRIOR_ROWS)
        return round(_logit(rate), 3)

    def unprompted(stem: str) -> float:
        unsaid = (asked[stem] - echoed[stem] + _SMOOTHING) / (total - said[stem] + 1)
        return round(_logit(unsaid) - _logit((asked[stem] + _SMOOTHING) / (total + 1)), 3)

    common = sorted(stem for stem, count in commands.items() if count >= _LEAST_COMMANDS)
    return WordOdds(
        echo={stem: echo(stem) for stem in common},
        other_echo=round(_logit(_ECHO_PRIOR), 3),
        unprompted={stem: unprompted(stem) for stem in common},
    )


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
