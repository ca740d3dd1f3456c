"""What the models make of some commands, for fitting the decision to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from iglu_clarifier.dialogue.grounding import Context, ground
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.requests import Exchange, Judge, Situation
from iglu_clarifier.dialogue.state import State
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.settings import BENCHMARK

_AT_ONCE = 64


class Evidence(NamedTuple):
    # The generator's probability of asking.
    generator: float
    outcomes: list[Outcome]


def gather(pipeline: Pipeline, commands: Sequence[tuple[str, Scene]]) -> list[Evidence]:
    found = []
    for start in tqdm(range(0, len(commands), _AT_ONCE), "reading", unit="batch"):
        for each in pipeline.run_all([_read(*pair) for pair in commands[start : start + _AT_ONCE]]):
            if isinstance(each, ClarifierError):
                raise each
            found.append(each)
    return found


def _read(command: str, scene: Scene) -> Exchange[Evidence]:
    world = World(scene, BENCHMARK)
    outcomes = ground((yield Situation(command, scene)), Context(State(), world))
    judgement = yield Judge(describe(scene), command, "never")
    return Evidence(judgement.ask_probability, outcomes)
