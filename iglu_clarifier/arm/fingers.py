"""Where a gripper's fingertips are at each opening, measured on its description."""

from __future__ import annotations

import numpy as np

from iglu_clarifier.arm.model import Model
from iglu_clarifier.errors import InputError
from iglu_clarifier.scene.transforms import Array, inverse, moved

_OPENINGS = 17
# So many metres of a finger's end count as its tip.
_TIP = 0.008


class Fingers:
    """Lengths are metres in the tool's frame, and a `position` is that of `tool.joint`."""

    def __init__(self, model: Model) -> None:
        self._positions = np.linspace(model.tool.closed, model.tool.open, _OPENINGS)
        pieces = [geom for geom in model.pieces if model.is_of_tool(geom)]
        clouds = []
        for position in self._positions:
            model.set_fingers(position)
            to_tool = inverse(model.pose_at(model.home))
            clouds.append([moved(to_tool, model.corners(geom)) for geom in pieces])
        shut, wide = (
            np.vstack(cloud) if cloud else np.zeros((1, 3)) for cloud in (clouds[0], clouds[-1])
        )
        tips = shut[:, 2] > shut[:, 2].max() - _TIP
        travel = np.abs(wide - shut)[tips, :2].max(axis=0)
        if travel.max() < _TIP:
            raise InputError("tool.joint opens no fingers at the end of the z axis of tool.link")
        # 0 if they close along the tool's x, and 1 along its y.
        self.axis = int(travel.argmax())
        middle = (shut[tips].min(axis=0) + shut[tips].max(axis=0)) / 2
        sides = [piece[:, self.axis].mean() > middle[self.axis] for piece in clouds[-1]]
        self._widths, self._points = np.empty(_OPENINGS), np.tile(middle, (_OPENINGS, 1))
        for number, cloud in enumerate(clouds):
            low, high = (
                _tip(np.vstack([p for p, side in zip(cloud, sides, strict=True) if side == which]))
                for which in (False, True)
            )
            faces = low[:, self.axis].max(), high[:, self.axis].min()
            self._widths[number], self._points[number, self.axis] = np.ptp(faces), np.mean(faces)
            self._widths[number] *= faces[1] > faces[0]
            self._points[number, 2] = max(low[:, 2].max(), high[:, 2].max())
        self._widths = np.maximum.accumulate(self._widths)
        self.widest = float(self._widths[-1])

    def position_for(self, width: float) -> float:
        closes = width <= self._widths[0]
        return float(
            self._positions[0] if closes else np.interp(width, self._widths, self._positions)
        )

    def width_at(self, position: float) -> float:
        order = np.argsort(self._positions)
        return float(np.interp(position, self._positions[order], self._widths[order]))

    def between(self, width: float) -> Array:
        """The point midway between the very ends of the fingers."""
        return np.array([np.interp(width, self._widths, each) for each in self._points.T])


def _tip(finger: Array) -> Array:
    return np.asarray(finger[finger[:, 2] > finger[:, 2].max() - _TIP])
