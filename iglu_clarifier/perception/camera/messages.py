"""What the camera found, as the fields of an Objects message."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from iglu_clarifier.perception.camera.finder import Found
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.perception.poses import Pose


def objects_fields(found: Found) -> dict[str, Any]:
    """Nested as the message is."""
    return {"objects": _items(found.objects), "obstacles": _items(found.obstacles)}


def _items(solids: Iterable[Solid]) -> list[dict[str, Any]]:
    items = []
    for block in (solid.block() for solid in solids):
        position, turn = Pose.upright(block.position or (0, 0, 0), block.yaw or 0.0)
        pose = {"position": _named("xyz", position), "orientation": _named("xyzw", turn)}
        names = {"color": str(block.color), "shape": str(block.shape)}
        items.append({**names, "pose": pose, "size": _named("xyz", block.size or ())})
    return items


def _named(names: str, values: Iterable[float]) -> dict[str, float]:
    return dict(zip(names, values, strict=True))
