"""Turns a detector's noisy frames into a steady scene."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.perception.build_check import BuildCheck
from iglu_clarifier.perception.cameras import Cameras
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.intake import Intake
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.perception.layouts import Cells, Exact
from iglu_clarifier.perception.tracked_object import STREAM_GAP, State, Track
from iglu_clarifier.perception.tracker import Tracker
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import GRID, METRES, Block, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.settings import Filtering

_UNKNOWN = Label("")


class Perception:
    def __init__(
        self, frame: GridFrame, max_age: float, filtering: Filtering, intake: Intake | None = None
    ) -> None:
        """A `max_age` of 0 lets a scene stand for ever."""
        self.frame, self.max_age, self._filtering = frame, max_age, filtering
        self._intake = intake = intake or Intake()
        kind = Exact if intake.exact else Cells
        self._layout = kind(frame, intake.labels.vocabulary, filtered=filtering.settle_time > 0)
        self._tracker, self._cameras = Tracker(self._layout, filtering), Cameras()
        self.view: View | None = None
        # When the robot last changed the blocks. Older poses are stale whatever their age.
        self.changed_at = -math.inf
        world = METRES if intake.exact else GRID
        self._scene = Scene((), frame.grid.size, frame.cell_size, world=world)
        self._blocks: list[Block] = []
        self._stamp: float | None = None
        self._arrived, self._gap = -math.inf, math.inf
        # At the start and after a build, one frame says too little: when, and the frames since.
        self._watching: tuple[float, int] | None = None
        # The last goal, until it has been looked at, and whether the robot says that it succeeded.
        self._build_check: BuildCheck | None = None
        self._succeeded: bool | None = None
        # When each cell last showed something of no known colour, and what each camera left out.
        self._obstacles: dict[tuple[str, Cell], float] = {}
        self._rejected: dict[str, tuple[str, ...]] = {}
        # What is wrong with the stamps, and when that last showed.
        self._bad_stamps = ("", -math.inf)
        self._why_none = "no block poses have arrived yet"

    @property
    def unsettled_since(self) -> float:
        """The start of the oldest change that is neither confirmed nor refuted; else infinity."""
        if self._stamp is None:
            return math.inf
        return min(self._tracker.unsettled_since, self._watching[0] if self._watching else math.inf)

    def observe(
        self,
        detections: Sequence[Detection],
        stamp: float,
        now: float,
        skipped: Sequence[str] = (),
        obstacles: Sequence[Detection] = (),
        camera: str = "",
    ) -> None:
        """Take one camera's frame. A bad block is left out. A `stamp` of 0 stands for `now`."""
        if len(detections) > (most := self._layout.most_objects):
            self.fail(f"{len(detections)} block poses arrived; the limit is {most}")
            return
        if fault := self._cameras.fault_in(camera, stamp or now, now, self.max_age):
            self._bad_stamps = (fault, now)
            if self._cameras.has_trusted_stream(now):
                return  # Another camera is sound.
        live = self._cameras.hear(camera, now, self.max_age)
        usable, unlocated, rejected, unusable = self._read(detections)
        unknown = [each._replace(color=_UNKNOWN) for each in (*obstacles, *unusable)]
        in_the_way = [d for d in self._intake.read(unknown, self.frame) if isinstance(d, Detection)]
        for left_out, reason in self._tracker.update(usable, unlocated, camera, live, now):
            rejected.append(f"block {quoted(left_out.id)}: {reason}")
            in_the_way.append(left_out)
        self._note_obstacles(in_the_way, camera, live, now)
        self._rejected[camera] = (*skipped, *rejected)
        self._rejected = {name: each for name, each in self._rejected.items() if name in live}
        if self._arrived == -math.inf:
            self._watching = (now, 0)
        if self._watching is not None:
            start, frames = self._watching
            enough = frames + 1 >= self._tracker.frames_needed
            enough &= now - start >= self._filtering.settle_time
            # A camera that speaks only of changes may have none to report.
            enough &= not self.max_age or self._cameras.all_heard_since(start)
            self._watching = None if enough else (start, frames + 1)
        self._arrived, self._gap, self._stamp = now, now - self._arrived, min(stamp or now, now)
        self._update_view(now)

    def fail(self, reason: str) -> None:
        """A message could not be used. There is no scene until the next that can."""
        self.view, self._stamp, self._why_none = None, None, reason

    def tick(self, now: float) -> None:
        """Stop waiting for more frames from a publisher that has fallen silent."""
        patience = self._filtering.settle_time
        if self.max_age and (self.view or self._gap < math.inf):
            patience = max(patience, min(2.5 * self._gap, STREAM_GAP))
        if now - self._arrived > patience and self.unsettled_since < math.inf:
            # The last frame of a stalled stream may be a glitch.
            stalled = self.max_age and self._gap <= STREAM_GAP
            self._tracker.take_latest(2 if stalled else 1, not self.max_age, now)
            self._watching = None
            self._update_view(now)

    @property
    def settle_time(self) -> float:
        return self._filtering.settle_time

    def hold(self, holding: bool) -> None:
        """While a command is open or being built, poses stay put and hidden objects are awaited."""
        self._tracker.holding = holding

    def forget(self, blocks: Collection[Block]) -> None:
        """These hidden objects have been taken away."""
        tracks = self._tracker.tracks
        self._tracker.remove(t for t in tracks if t.state is State.HIDDEN and t.block in blocks)
        self._update_view(self._arrived)

    def building(self, plan: Operations) -> None:
        """The robot has set out to carry out `plan`."""
        self._build_check, self._succeeded = BuildCheck(plan, self._tracker, self.frame), None

    def built(self, plan: Operations | None, now: float) -> None:
        """The robot has come to rest, having carried out `plan` if that is given."""
        if plan is not None and (self._build_check is None or self._build_check.plan is not plan):
            self.building(plan)
        self._watching = (now, 0) if self._filtering.settle_time else None
        self.changed_at, self._succeeded = now, plan is not None

    def not_built(self) -> None:
        """The last build was only pretended. A recorded robot may yet carry it out."""
        self.changed_at, self._watching, self._build_check = -math.inf, None, None
        self._tracker.identities.robot_at_work = False

    def differences(self) -> str | None:
        """How the table differs from the plan that was just built; None until that can be seen."""
        if self._build_check is None:
            return ""
        return self._build_check.differences() if self._has_seen_build() else None

    def end_build_check(self) -> None:
        if self._build_check is not None and self._succeeded is not None:
            self._build_check.close()
            self._build_check, self._tracker.identities.robot_at_work = None, False

    def fresh(self, now: float) -> View:
        if self.view is None:
            raise FaultError(Fault.NO_SCENE, f"there is no scene: {self._why_none}")
        fault, shown_at = self._bad_stamps
        if fault and shown_at >= self._arrived and not self._cameras.has_trusted_stream(now):
            raise FaultError(Fault.STALE_SCENE, f"the scene is stale: {fault}")
        age = now - self.view.stamp
        if self.view.stamp <= self.changed_at <= now:
            raise FaultError(Fault.STALE_SCENE, "no block poses have arrived since the last build")
        # A negative age means that the clock was reset.
        if self.max_age and not 0 <= age <= self.max_age:
            hint = "; set that to 0 if poses are sent only once" if self._gap == math.inf else ""
            raise FaultError(
                Fault.STALE_SCENE,
                f"the scene is stale: {age:.1f} s old, where max_scene_age is {self.max_age:g} s"
                + hint,
            )
        return self.view

    def _has_seen_build(self) -> bool:
        seen = self._stamp is not None and self._stamp > self.changed_at
        return seen and self._succeeded is not None and self._watching is None

    def _update_view(self, now: float) -> None:
        if self._stamp is None or (self.view is None and self._watching is not None):
            return
        if self._build_check is not None and self._has_seen_build():
            if self._succeeded:
                self._build_check.account_for_plan(now)
                self._tracker.identities.robot_at_work = False
                self._tracker.identities.update(self._tracker.tracks, now)
            else:
                self.end_build_check()
        tracks = [track for track in self._tracker.tracks if track.in_scene]
        if (blocks := [track.block for track in tracks]) != self._blocks:
            try:
                scene = self._scene.with_blocks(blocks)
            except InputError as error:
                self.fail(str(error))
                return
            self._scene, self._blocks = self._scene if scene == self._scene else scene, blocks
        fault, shown_at = self._bad_stamps
        rejected = [reason for reasons in self._rejected.values() for reason in reasons]
        taken = {b.cell for b in blocks} if self._obstacles and self._layout.snaps else ()
        self.view = View(
            self._scene,
            self._detections(tracks),
            (*rejected, fault) if now - shown_at <= STREAM_GAP else tuple(rejected),
            self._stamp,
            frozenset(cell for _, cell in self._obstacles if cell not in taken),
            frozenset(track.block for track in tracks if track.state is State.HIDDEN),
            self._layout.vocabulary,
            frozenset(track.block for track in tracks if self._tracker.is_awaited(track)),
        )

    def _detections(self, tracks: Sequence[Track]) -> dict[object, Detection]:
        """Each with an id that no other has, so that a robot can tell a move by it."""
        ids = [track.detector_id or track.name for track in tracks]
        if len(set(ids)) < len(ids):
            ids = [track.name for track in tracks]
        return {
            t.block.id or t.block.cell: t.latest if t.latest.id == i else t.latest._replace(id=i)
            for t, i in zip(tracks, ids, strict=True)
        }

    def _read(
        self, detections: Sequence[Detection]
    ) -> tuple[list[Detection], Counter[Label], list[str], list[Detection]]:
        """The usable ones, the labels that came with no pose, and the rest with their reasons."""
        usable, unlocated, rejected, unusable = [], Counter[Label](), [], []
        for given, read in zip(detections, self._intake.read(detections, self.frame), strict=True):
            if isinstance(read, Detection):
                usable.append(read)
                continue
            rejected.append(f"block {quoted(given.id)}: {read}")
            unusable.append(given)
            with suppress(InputError):
                unlocated[self._intake.label_of(given)] += 1
        return usable, unlocated, rejected, unusable

    def _note_obstacles(
        self, found: Sequence[Detection], camera: str, live: Collection[str], now: float
    ) -> None:
        since = now - self._filtering.settle_time
        self._obstacles = {
            key: at
            for key, at in self._obstacles.items()
            if at > since or (key[0] != camera and key[0] in live)
        }
        for detection in found:
            cells = (cell for cell in self._layout.blocked_by(detection) if cell in self.frame.grid)
            self._obstacles |= {(camera, cell): now for cell in cells}
