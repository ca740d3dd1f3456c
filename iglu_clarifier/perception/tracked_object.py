"""What the frames have shown of one object."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from statistics import fmean

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.layouts import Layout
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.scene.objects import Block

# Messages further apart than this many seconds are separate reports, not frames of a stream.
STREAM_GAP = 1.25
# A detector whose id for one object in plain view has changed this often only numbers its finds.
_MOST_ID_CHANGES = 2
_RECENT = 4


class State(Enum):
    # Seen, and not yet believed.
    CANDIDATE = auto()
    PRESENT = auto()
    # Out of sight, and still in the scene.
    HIDDEN = auto()
    # No longer in its place. It may turn up in another.
    GONE = auto()


class Track:
    def __init__(self, seen: Detection, layout: Layout, now: float) -> None:
        self.state, self.name, self.kind = State.CANDIDATE, "", seen.kind
        # Where the scene has it, and how it was last seen.
        self.believed = self.latest = seen
        self.pose_filter, self._layout = layout.pose_filter(seen), layout
        self._block: Block | None = None
        self.restart(now)
        # The cameras whose latest frame showed it.
        self.cameras: set[str] = set()
        # When and in which frame it was last seen, and how long after the time before.
        self.seen_at, self.frame, self.gap = now, -1, 0.0
        # Since when it has been missed, or has strayed from its pose.
        self.missed_at = self.strayed_at = math.inf
        # Seconds of `blocks.memory` that it has used.
        self.unseen_for = 0.0
        # Whether the robot is to take it from its place.
        self.leaving = False
        # If it is only inferred to be an object that vanished: where that was, and when.
        self.came_from: tuple[Point, float] | None = None
        self.id_changes = 0
        # The frame that first showed the pose that is on trial.
        self.first_frame = -1

    def restart(self, now: float) -> None:
        """Begin a candidate's trial."""
        # When it turned up, and when the motion that led here began.
        self.born = self.since = now
        self.hits = self.misses = 0
        self._times: deque[float] = deque()
        self._centers: deque[Point] = deque(maxlen=_RECENT)
        # Objects that alternate with it from frame to frame, as another camera's would.
        self.rivals: Sequence[Track] | None = None

    @property
    def in_scene(self) -> bool:
        return self.state in (State.PRESENT, State.HIDDEN)

    @property
    def is_contending(self) -> bool:
        """Whether a candidate has a case. A ghost of a few frames soon has none."""
        return self.hits >= self.misses or bool(self.rivals)

    @property
    def unsettled_since(self) -> float:
        if self.state is State.CANDIDATE:
            return self.since if self.is_contending else math.inf
        return min(self.missed_at, self.strayed_at) if self.state is State.PRESENT else math.inf

    @property
    def block(self) -> Block:
        self._block = self._block or self._layout.block(self.believed, self.name)
        return self._block

    @property
    def detector_id(self) -> str:
        """Empty unless the detector's ids stay with their objects."""
        return self.latest.id if self.id_changes <= _MOST_ID_CHANGES else ""

    def see(self, seen: Detection, camera: str, frame: int, now: float) -> None:
        if self.state is not State.HIDDEN:
            self.id_changes += seen.id != self.latest.id
        self.latest, self.frame, self.gap, self.seen_at = seen, frame, now - self.seen_at, now
        self.cameras.add(camera)
        if self.pose_filter is not None:
            self.pose_filter.add(seen, in_stream=self.gap <= STREAM_GAP)
        if not self._times:
            self.first_frame = frame
        if self.state is State.CANDIDATE:
            self.hits += 1
            self._times.append(now)
            self._centers.append(seen.position)
            x, y, z = map(fmean, zip(*self._centers, strict=True))
            self.believed = seen._replace(position=(x, y, z))
            return
        self.keep()
        if self.pose_filter is not None and self.pose_filter.strays:
            self.strayed_at = min(self.strayed_at, now)
            self._times.append(now)
        elif self._times:
            self.strayed_at = math.inf
            self._times.clear()

    def keep(self) -> None:
        """It is known to be in its place."""
        self.state, self.missed_at = State.PRESENT, math.inf
        self.misses, self.unseen_for = 0, 0.0

    def miss(self, camera: str, now: float) -> None:
        self.cameras.discard(camera)
        self.misses += 1
        self.missed_at = min(self.missed_at, now)

    def frames_at_rest(self, frames: int, seconds: float) -> int:
        """How many frames show a new pose, if they are so many over so long, and agree. Else 0."""
        times = self._times
        while len(times) > frames and times[-1] - times[1] >= seconds:
            times.popleft()
        if len(times) < frames or times[-1] - times[0] < seconds:
            return 0
        return (
            len(times) if self.pose_filter is None or self.pose_filter.is_still(len(times)) else 0
        )

    def settle(self, frames: int) -> None:
        """Believe the latest `frames` frames."""
        self.keep()
        self.strayed_at, self.rivals = math.inf, None
        self._times.clear()
        if self.pose_filter is None:
            self.put(self._layout.snapped(self.believed))
        else:
            self.pose_filter.settle(frames)
            self.refine()

    def refine(self) -> None:
        """Take the mean of all the frames that are kept."""
        assert self.pose_filter is not None
        self.pose_filter.settle()
        center, yaw, size = self.pose_filter.pose
        self.put(self.latest._replace(position=center, yaw=yaw, size=size))

    def put(self, seen: Detection) -> None:
        self.believed, self._block = seen, None

    def rename(self, name: str) -> None:
        self.name, self._block = name, None
