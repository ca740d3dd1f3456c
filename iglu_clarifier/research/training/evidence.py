"""What the models make of some commands, for fitting the decision to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from iglu_clarifier.dialogue.evidence import weighed
from iglu_clarifier.dialogue.grounding import Context, ground
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.requests import Exchange, Judge, Situation
from iglu_clarifier.dialogue.search import is_command, looked_further
from iglu_clarifier.dialogue.state import State
from iglu_clarifier.dialogue.trust import Trust
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.settings import BENCHMARK

_AT_ONCE = 64


class Evidence(NamedTuple):
    command: str
    world: World
    # The generator's probability of asking.
    generator: float
    # Those of the first readings, and those after looking further. A non-command has no others.
    first: list[Outcome]
    further: list[Outcome]

    def outcomes(self, trust: Trust) -> list[Outcome]:
        """As a dialogue with this trust would have them."""
        if not (trust.evidence and self.further):
            return self.first
        return weighed(self.further, self.command, self.world, trust)


def gather(
    pipeline: Pipeline, commands: Sequence[tuple[str, Scene]], judged: bool = True
) -> list[Evidence]:
    """The generator runs only if they are to be `judged`."""
    found = []
    for start in tqdm(range(0, len(commands), _AT_ONCE), "reading", unit="batch"):
        batch = commands[start : start + _AT_ONCE]
        for each in pipeline.run_all([_read(*pair, judged) for pair in batch]):
            if isinstance(each, ClarifierError):
                raise each
            found.append(each)
    return found


def _read(command: str, scene: Scene, judged: bool) -> Exchange[Evidence]:
    situation, context = Situation(command, scene), Context(State(), World(scene, BENCHMARK))
    first = ground((yield situation), context)
    further = (yield from looked_further(first, situation, context)) if is_command(first) else []
    asks = (yield Judge(describe(scene), command, "never")).ask_probability if judged else 0.0
    return Evidence(command, context.world, asks, first, further)
