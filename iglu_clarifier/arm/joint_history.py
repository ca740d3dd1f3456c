"""Where a robot's joints were lately, since an image is older than the newest joint state."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

# Seconds between the states that are kept, and how many are.
_STEP, _KEPT = 0.02, 200


class JointState(NamedTuple):
    position: float
    # Seconds since it arrived.
    age: float


class JointHistory:
    """One thread may add while another reads."""

    def __init__(self) -> None:
        self._latest: dict[str, float] = {}
        self._states: deque[tuple[float, dict[str, float]]] = deque(maxlen=_KEPT)

    def add(self, stamp: float, positions: Iterable[tuple[str, float]]) -> None:
        self._latest = self._latest | dict(positions)
        if not self._states or abs(stamp - self._states[-1][0]) >= _STEP:
            self._states.append((stamp, self._latest))

    def at(self, stamp: float) -> dict[str, float]:
        """Joints that were then not known yet are as they are now."""
        nearest = min(
            self._states.copy(), key=lambda state: abs(state[0] - stamp), default=(0.0, {})
        )
        return self._latest | (nearest[1] if abs(nearest[0] - stamp) < _STEP * _KEPT else {})
