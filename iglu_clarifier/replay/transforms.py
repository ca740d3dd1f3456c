"""The tree of frames in a bag, for want of tf2."""

from __future__ import annotations

from collections import deque
from operator import itemgetter
from typing import Any, NamedTuple

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.perception.poses import TRANSFORM_TOLERANCE, Pose, seconds

_HISTORY = 1000


class _Link(NamedTuple):
    parent: str
    pose: Pose
    # None if it is static.
    stamp: float | None


class TransformTree:
    """Like tf2 it interpolates between two transforms. Past the last, it takes that for a while."""

    def __init__(self) -> None:
        self._links: dict[str, deque[_Link]] = {}

    def add(self, message: Any, static: bool) -> None:
        for each in message.transforms:
            history = self._links.setdefault(
                each.child_frame_id.lstrip("/"), deque(maxlen=_HISTORY)
            )
            if static:
                history.clear()
            pose = Pose.of(each.transform.translation, each.transform.rotation)
            stamp = None if static else seconds(each.header.stamp)
            history.append(_Link(each.header.frame_id.lstrip("/"), pose, stamp))

    def locate(self, target: str, source: str, stamp: float) -> Pose:
        up_from_target, up_from_source = self._chain(target, stamp), self._chain(source, stamp)
        for frame, pose in up_from_source.items():
            if frame in up_from_target:
                return up_from_target[frame].inverse().then(pose)
        raise InputError(f"no transform of that time leads from {quoted(source)} to the grid")

    def _chain(self, frame: str, stamp: float) -> dict[str, Pose]:
        """The pose of `frame` in itself and in each of its ancestors."""
        chain = {frame: Pose()}
        while (link := self._link(frame, stamp)) and link.parent not in chain:
            chain[link.parent] = link.pose.then(chain[frame])
            frame = link.parent
        return chain

    def _link(self, frame: str, stamp: float) -> _Link | None:
        history = self._links.get(frame, ())
        if not history or not stamp or history[-1].stamp is None:
            return history[-1] if history else None
        timed = [(link.stamp, link) for link in history if link.stamp is not None]
        before = max((each for each in timed if each[0] <= stamp), key=itemgetter(0), default=None)
        after = min((each for each in timed if each[0] > stamp), key=itemgetter(0), default=None)
        if before and after and before[1].parent == after[1].parent:
            share = (stamp - before[0]) / (after[0] - before[0])
            return before[1]._replace(pose=before[1].pose.toward(after[1].pose, share))
        nearest = before or after
        return nearest[1] if nearest and abs(nearest[0] - stamp) <= TRANSFORM_TOLERANCE else None
