"""A table that needs no camera, since it exists only in this process."""

from __future__ import annotations

import math
from collections.abc import Collection

from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operations, as_edits
from iglu_clarifier.scene.vocabulary import Vocabulary


class KnownTable:
    """A `SceneSource` that is always fresh, at rest and in sight, and does what plans say."""

    max_age, settle_time, unsettled_since = 0.0, 0.0, math.inf

    def __init__(self, scene: Scene, names: Vocabulary) -> None:
        self._names = names
        self.view: View | None = None
        self.put(scene)

    def put(self, scene: Scene) -> None:
        self.scene = scene
        self.view = self._view = View(scene, {}, (), math.inf, vocabulary=self._names)

    def fresh(self, now: float) -> View:
        return self._view

    def built(self, plan: Operations | None, now: float) -> None:
        self.put(self.scene.apply(as_edits(plan or (), self.scene, self._names)))

    def differences(self) -> str:
        return ""

    def hold(self, holding: bool) -> None:
        """Nothing drifts."""

    def forget(self, blocks: Collection[Block]) -> None:
        """Nothing is hidden."""

    def building(self, plan: Operations) -> None:
        """A build takes no time."""

    def end_build_check(self) -> None:
        """Nothing is checked."""
