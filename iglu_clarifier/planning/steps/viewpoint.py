"""`face` and `stand`: which way is left."""

from __future__ import annotations

from collections.abc import Iterable

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import COMPASS, Spot, reverse, vector


def face(work: Workspace, step: s.Face) -> None:
    if step.direction in ("robot", "speaker"):
        work.facing = work.world.robot_facing if step.direction == "robot" else work.speaker_facing
        return
    work.facing = _compass_point(work, step.direction)
    if all(isinstance(each, s.Face) for each in work.steps):
        work.lasting_facing = work.facing


def stand(work: Workspace, step: s.Stand) -> None:
    """One who stands on a side looks across the table."""
    work.facing = work.lasting_facing = reverse(_compass_point(work, step.side, "back"))


def turn_speaker(work: Workspace, steps: Iterable[s.Step]) -> None:
    """Run only the steps that change the viewpoint."""
    for step in steps:
        if isinstance(step, s.Face):
            face(work, step)
        elif isinstance(step, s.Stand):
            stand(work, step)


def _compass_point(work: Workspace, word: str, opposite: str = "front") -> Spot:
    word = {"opposite": opposite, "further": "up"}.get(word, word)
    if (way := vector(word, work.facing)) not in COMPASS.values():
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS))
    return way


STEPS = {s.Face: face, s.Stand: stand}
