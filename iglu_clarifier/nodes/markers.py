"""The grid, the scene, the plan and the subject of a question, for RViz and Foxglove."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from geometry_msgs.msg import Point, Vector3
from std_msgs.msg import Header
from visualization_msgs.msg import Marker, MarkerArray

from iglu_clarifier.nodes.messages import grid_pose, pose_of, rgba
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import Color
from iglu_clarifier.supervisor.focus import Focus


class _Style(NamedTuple):
    # As a share of the object's size.
    scale: float
    alpha: float
    # In place of the object's own colour.
    color: str = ""


_STYLES = {
    "scene": _Style(0.94, 1.0),
    "hidden": _Style(0.94, 0.3),
    "place": _Style(0.8, 0.5),
    "remove": _Style(1.04, 0.6, "black"),
    "proposed_place": _Style(0.8, 0.3),
    "proposed_remove": _Style(1.04, 0.3, "black"),
    "question": _Style(1.2, 0.5, "white"),
}
# What is in a bowl shows through it.
_HOLDER_ALPHA = 0.4
_LETTER_CELLS = 0.4


def marker_array(frame: GridFrame, view: View | None, focus: Focus | None) -> Any:
    """They replace all those before."""
    view = view or View(Scene(), {}, (), 0.0)
    groups: dict[str, Sequence[Block]] = {
        "scene": [block for block in view.scene.blocks if block not in view.hidden],
        "hidden": list(view.awaited),
    }
    painter = _Painter(frame, view)
    markers = [Marker(action=Marker.DELETEALL), painter.grid()]
    if focus is not None:
        prefix = "proposed_" if focus.asks else ""
        groups[prefix + "place"] = [step.after for step in focus.plan if step.after]
        groups[prefix + "remove"] = [step.before for step in focus.plan if step.before]
        labelled = dict.fromkeys(block for _, blocks in focus.labels for block in blocks)
        empty = (Block(*cell, "white") for cell in focus.empty_cells)
        groups["question"] = [*labelled, *focus.about, *empty]
    for name, items in groups.items():
        markers += painter.solids(name, items)
    return MarkerArray(markers=markers + list(painter.labels(focus.labels if focus else ())))


class _Painter:
    def __init__(self, frame: GridFrame, view: View) -> None:
        self._frame, self._scene, self._vocabulary = frame, view.scene, view.vocabulary

    def grid(self) -> Any:
        low, high = self._frame.grid.low, self._frame.grid.high
        xs, ys = ([n - 0.5 for n in range(low[axis], high[axis] + 2)] for axis in (0, 1))
        ends = [(x, y) for x in xs for y in (ys[0], ys[-1])]
        ends += [(x, y) for y in ys for x in (xs[0], xs[-1])]
        marker = self._marker("grid", Marker.LINE_LIST, 0.02, self._rgba("grey", 1.0))
        marker.points = [self._point(x, y, 0.0) for x, y in ends]
        return marker

    def solids(self, name: str, items: Sequence[Block]) -> Iterator[Any]:
        """One list of the cubes that fill a cell, and a marker for each object with a true pose."""
        style = _STYLES[name]
        cubes = self._marker(name, Marker.CUBE_LIST, style.scale, self._rgba("white", style.alpha))
        for number, item in enumerate(items, 1):
            if item.position is not None:
                yield self._solid(name, number, item)
            else:
                cubes.points.append(self._point(item.x, item.y, item.z + 0.5))
                cubes.colors.append(self._rgba(style.color or item.color, style.alpha))
        if cubes.points:  # RViz reports an empty list as an error.
            yield cubes

    def labels(self, labels: Sequence[tuple[str, Sequence[Block]]]) -> Iterator[Any]:
        """Each answer, written over the objects that it stands for."""
        for number, (text, blocks) in enumerate(pair for pair in labels if pair[1]):
            white = self._rgba("white", 1.0)
            marker = self._marker("labels", Marker.TEXT_VIEW_FACING, _LETTER_CELLS, white)
            marker.id, marker.text = number, text
            marker.pose = pose_of(self._frame, max(blocks, key=lambda block: block.z))
            marker.pose.position.z += self._frame.cell_size
            yield marker

    def _solid(self, name: str, number: int, item: Block) -> Any:
        style, thing = _STYLES[name], self._vocabulary.things[item.shape]
        kind = Marker.CYLINDER if thing.round else Marker.CUBE
        alpha = min(style.alpha, _HOLDER_ALPHA) if thing.holds else style.alpha
        color = self._rgba(style.color or item.color, alpha)
        marker = self._marker(name, Marker.SPHERE if item.shape == "sphere" else kind, 1.0, color)
        size = self._scene.size_of(item, self._vocabulary)
        x, y, z = (style.scale * side for side in size)
        marker.id, marker.pose = number, pose_of(self._frame, item)
        marker.scale = Vector3(x=x, y=y, z=z)
        return marker

    def _marker(self, name: str, kind: int, cells: float, color: Any) -> Any:
        side = cells * self._frame.cell_size
        return Marker(
            header=Header(frame_id=self._frame.frame_id),
            ns=name,
            type=kind,
            pose=grid_pose(self._frame, self._frame.origin),
            scale=Vector3(x=side, y=side, z=side),
            color=color,
        )

    def _point(self, x: float, y: float, z: float) -> Any:
        side = self._frame.cell_size
        return Point(x=x * side, y=y * side, z=z * side)

    def _rgba(self, color: str, alpha: float) -> Any:
        return rgba(self._vocabulary.colors.get(color, Color()).rgb, alpha)
