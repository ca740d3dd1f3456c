"""The cameras that share a topic, and whether their stamps can be trusted."""

from __future__ import annotations

import math
from collections import deque

from iglu_clarifier.errors import quoted
from iglu_clarifier.perception.tracked_object import STREAM_GAP

# A simulation's clock may reach a node this many seconds after the poses that it stamped.
_LEAD_SECONDS = 1.0
_MOST_CAMERAS, _STAMPS_KEPT = 32, 64


class Cameras:
    """A camera is known by its frame_id."""

    def __init__(self) -> None:
        self._heard: dict[str, float] = {}
        self._stamps: deque[tuple[str, float]] = deque(maxlen=_STAMPS_KEPT)
        self._trusted_at = -math.inf

    def fault_in(self, camera: str, stamp: float, now: float, max_age: float) -> str:
        """What is wrong with the stamp of a frame that arrives now, if anything."""
        repeated = (camera, stamp) in self._stamps
        self._stamps.append((camera, stamp))
        whose = f"the stamps of {quoted(camera)}" if camera else "the detector's stamps"
        if max_age and stamp - now > _LEAD_SECONDS:
            return f"{whose} are in the future; check both clocks, and use_sim_time"
        if max_age and repeated and now - stamp > max_age:
            return f"{whose} are frozen; check the camera, or set max_scene_age to 0"
        self._trusted_at = now
        return ""

    def has_trusted_stream(self, now: float) -> bool:
        return now - self._trusted_at <= STREAM_GAP

    def hear(self, camera: str, now: float, max_age: float) -> list[str]:
        """Note a frame. Returns the cameras that have not fallen silent."""
        self._heard.pop(camera, None)
        self._heard[camera] = now
        live = [pair for pair in self._heard.items() if not max_age or now - pair[1] <= max_age]
        self._heard = dict(live[-_MOST_CAMERAS:])
        return list(self._heard)

    def all_heard_since(self, time: float) -> bool:
        return all(heard >= time for heard in self._heard.values())
