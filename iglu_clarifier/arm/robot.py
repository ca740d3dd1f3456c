"""One arm with its tool and its site: plans goals, carries them out, and tells its reach."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from iglu_clarifier.arm.build import Build
from iglu_clarifier.arm.description import Description
from iglu_clarifier.arm.driver import Driver
from iglu_clarifier.arm.failure import ArmError, Code
from iglu_clarifier.arm.fingers import Fingers
from iglu_clarifier.arm.grasps import grasp_groups
from iglu_clarifier.arm.hand import Hand
from iglu_clarifier.arm.model import Model
from iglu_clarifier.arm.motions import BlockedError, Motions
from iglu_clarifier.arm.mover import Mover
from iglu_clarifier.arm.planner import Planner, Script
from iglu_clarifier.arm.site import Site
from iglu_clarifier.arm.task import Task
from iglu_clarifier.arm.transfers import Posture
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell, cell_center
from iglu_clarifier.scene.transforms import upright
from iglu_clarifier.scene.vocabulary import CUBE, Thing
from iglu_clarifier.settings import Arm, Mount, Tool

# Radians or metres. An arm that has moved less since a rehearsal keeps that script.
_UNMOVED = 0.002
_MOST_CELLS_MAPPED = 1000


class Robot:
    """Not for several threads. `check` runs while it moves, and may raise to stop it."""

    def __init__(
        self,
        description: Description,
        settings: tuple[Arm, Tool, Mount],
        driver: Driver,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        self._arm, tool, self._mount = settings
        self.model, self._driver = Model(description, self._arm, tool), driver
        self.fingers = None if tool.type == "suction" else Fingers(self.model)
        self._mover = Mover(self.model, driver, check)
        self.hand = Hand(tool, self.fingers, driver, self._mover)
        self._beyond: frozenset[Cell] | None = None
        self._frame: GridFrame | None = None
        self._rehearsed: tuple[Task, Posture, Script] | None = None

    def plan(self, task: Task) -> Script:
        """Nothing moves. Raises ArmError if the task cannot be done."""
        self._stand(task.frame)
        now = Posture(self._mover.posture(), self.hand.position, self.hand.hold)
        if self._rehearsed:
            before, then, script = self._rehearsed
            moved = np.abs(np.append(now.q - then.q, now.fingers - then.fingers)).max()
            if before == task and moved < _UNMOVED and now.hold is then.hold:
                return script
        script = Planner(self.motions, self.site, task).script(now)
        self._rehearsed = (task, now, script)
        return script

    def carry_out(self, task: Task, tell: Callable[[str], None]) -> Iterator[None]:
        """Yields each time that an edit is done. After an error the arm stands still."""
        if not self._arm.hover:
            self.hand.take_stock()
        script, self._rehearsed = self.plan(task), None
        build = Build(self.motions, self._driver, self._mover, self.hand, self.site, task, tell)
        if not self._arm.hover:
            yield from build.run(script)
        elif script.transfers:
            build.hover(script)
        else:
            raise ArmError(Code.UNKNOWN, "That plan has nothing to hover over.")

    def out_of_reach(self, frame: GridFrame) -> frozenset[Cell] | None:
        """The cells on the ground in which it could not take a lone cube; None on a huge grid."""
        self._stand(frame)
        low, high = frame.grid.low, frame.grid.high
        if self._beyond is None and frame.grid.size[0] * frame.grid.size[1] <= _MOST_CELLS_MAPPED:
            cells = product(range(low[0], high[0] + 1), range(low[1], high[1] + 1), [0])
            self._beyond = frozenset(c for c in cells if not self._reaches(c, frame.cell_size))
        return self._beyond

    def _reaches(self, cell: Cell, side: float) -> bool:
        width = min(side, 0.7 * self.fingers.widest) if self.fingers else side
        body = Body(cell_center(cell, side), (width, width, side), 0.0, Thing())
        for grasp in next(grasp_groups(body, CUBE, self.fingers), ()):
            pose = upright(body.center, 0.0) @ grasp.pose
            for q in self.motions.postures(pose, self.model.home, thorough=False):
                with suppress(BlockedError):
                    self.motions.station(
                        q, body, grasp, self.site.obstacles(), body.top, np.zeros(3)
                    )
                    return True
        return False

    def _stand(self, frame: GridFrame) -> None:
        if frame != self._frame:
            self.model.stand(self._mount, frame.frame_id, upright(frame.origin, frame.yaw))
            self.motions, self.site = Motions(self.model, self.fingers), Site(self._arm, frame)
            self._frame = frame
            self._beyond = None
