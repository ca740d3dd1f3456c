"""Plays one written case, and says how it ended."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from iglu_clarifier import Clarifier, Scene, Verdict
from iglu_clarifier.formats.scenes import scene_from

Case = Mapping[str, Any]
# When a correction is said.
MOMENTS = ("after a build", "at a read-back", "after a no")
Ending = Literal[
    "built", "read back", "wrong read-back", "asked", "kept still", "wrong", "not put", "guessed"
]


@dataclass
class Trial:
    """A conversation on a table where each plan is carried out."""

    clarifier: Clarifier
    scene: Scene
    turns: list[tuple[str, Verdict]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._talk = self.clarifier.conversation()

    def say(self, words: str) -> Verdict:
        verdict = self._talk.say(words, self.scene)
        self.scene = self.scene.apply(verdict.plan or ())
        self.turns.append((words, verdict))
        return verdict

    def ending(self, words: str, wanted: list[Any]) -> Ending:
        """What these words do, for a person who would accept any `wanted` list of blocks."""
        verdict, scenes = self.say(words), [scene_from({"blocks": each}) for each in wanted]
        if verdict.decision == "execute":
            return "built" if self.scene in scenes else "wrong"
        if verdict.proposal is not None:
            is_right = self.scene.apply(verdict.proposal) in scenes
            return "read back" if is_right else "wrong read-back"
        return "asked" if verdict.decision == "ask" else "kept still"


def correct(trial: Trial, case: Case, moment: str) -> Ending:
    """Other moments than a build need a clarifier with `confirm: always`."""
    verdict = trial.say(case["say"])
    if verdict.plan is None and verdict.proposal is None:
        return "not put"
    if moment == "after a no":
        trial.say("no")
    elif moment == "after a build" and verdict.proposal is not None:
        trial.say("yes")
    return trial.ending(case["fix"], [case["then"]])


def answer(trial: Trial, case: Case) -> Ending:
    """It has guessed if it built the command with no question, and not as the answer has it."""
    if trial.say(case["say"]).decision == "execute":
        return "not put" if trial.scene == scene_from({"blocks": case["then"]}) else "guessed"
    return trial.ending(case["answer"], [case["then"]])


def mislead(trial: Trial, case: Case) -> Ending:
    return trial.ending(case["command"], case["may_build"])
