"""Questions that the dialogue really asks, found by running commands on random tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from iglu_clarifier.dialogue import holes
from iglu_clarifier.dialogue.questions.asking import about_gap
from iglu_clarifier.dialogue.questions.question import Question, asked_word, kind_of
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.models.readers.context import ParserContext
from iglu_clarifier.models.readers.view import marked, shown_choices
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS, CUBE, built_in
from iglu_clarifier.settings import Settings

# The most that each kind may have of all questions.
_SHARES = {"several": 0.2, "position": 0.16, "missing": 0.12, "color": 0.1, "number": 0.1}
_OTHER_SHARE, _TRIES = 0.06, 5
_PARTS = [holes.Reopened(part) for part in ("color", "number", "place", "direction", "objects")]
_OPENED = 0.35
_CELLS = [(x, y) for x in range(-4, 5) for y in range(-4, 5)]
_SETTINGS = (*[Settings()] * 6, Settings(stock="table"), Settings(robot_facing="south"))


class Asked(NamedTuple):
    program: s.Program
    gap: Gap
    question: Question

    @property
    def context(self) -> ParserContext:
        command = marked(str(self.program), asked_word(self.program, self.gap))
        choices = shown_choices([choice.text for choice in self.question.choices])
        return ParserContext(kind_of(self.gap), command, choices)


def questions_about(programs: Sequence[s.Program], most: int, rng: Random) -> list[Asked]:
    found: dict[str, list[Asked]] = defaultdict(list)
    for program in rng.choices(programs, k=most * _TRIES):
        world = World(_scene_for(program, rng), rng.choice(_SETTINGS))
        reading = Reading(1.0, program=program)
        if rng.random() < _OPENED:
            reading = holes.filled(reading, rng.choice(_PARTS), world, world) or reading
        reading = reading.run(world)
        gap = reading.result
        if not isinstance(gap, Gap) or not (gap.cause.asks_for or _is_chosen(gap)):
            continue
        alike = found[kind_of(gap)]
        if reading.program and len(alike) < most * _SHARES.get(kind_of(gap), _OTHER_SHARE):
            question = about_gap(reading, world)
            alike += [Asked(reading.program, gap, question)] * bool(question.gap)
    return [each for alike in found.values() for each in alike]


def _is_chosen(gap: Gap) -> bool:
    return gap.cause in (Cause.ANGLE, Cause.VIEWPOINT)


def _scene_for(program: s.Program, rng: Random) -> Scene:
    """Mostly one or two of each thing that it names, some of them stacked."""
    names, cells, blocks = built_in(), rng.sample(_CELLS, len(_CELLS)), []
    for words in (node for node in s.walk(program) if isinstance(node, s.Select)):
        shape = (*names.things_called(words.noun or CUBE), CUBE)[0]
        colors = [name for word in words.colors for name in names.colors_called(word)]
        for _ in range(rng.choice((0, 1, 1, 1, 1, 2, 2, 3))):
            cell, color = cells.pop(), rng.choice(colors or COLORS)
            high = rng.randint(2, 3) if words.unit or rng.random() < 0.15 else 1
            blocks += [Block(*cell, z, color, shape=shape) for z in range(high)]
            blocks += [Block(*cell, high, rng.choice(COLORS))] * (rng.random() < 0.1)
    blocks += [Block(*cells.pop(), 0, rng.choice(COLORS)) for _ in range(rng.randint(0, 3))]
    return Scene(blocks)
