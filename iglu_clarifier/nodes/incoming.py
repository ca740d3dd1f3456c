"""From the clarifier's messages back to the core's types, for a robot or a display."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Grid
from iglu_clarifier.scene.objects import GRID, METRES, Block, Scene
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.vocabulary import CUBE, Color, SiteName, Thing, Vocabulary
from iglu_clarifier.supervisor.focus import Focus


def paired(edits: Iterable[Any]) -> list[tuple[Any, Any]]:
    """For each object that a plan handles, its REMOVE and its PLACE. One of them may be None."""
    pairs: list[tuple[Any, Any]] = []
    for edit in edits:
        lifted = pairs[-1][0] if pairs and pairs[-1][1] is None else None
        if edit.op == "remove":
            pairs.append((edit, None))
        elif edit.op != "place":
            raise InputError("I can only place and remove")
        elif lifted and lifted.block_id == edit.block_id != "":
            pairs[-1] = (lifted, edit)
        else:
            pairs.append((None, edit))
    return pairs


class SceneReader:
    """Reads a Scene message, and the objects of other messages that are about that scene."""

    def __init__(self, message: Any) -> None:
        self._message, size = message, message.grid_size
        origin = Pose.of(message.origin.position, message.origin.orientation)
        grid = Grid.of((size.x, size.y, size.z))
        self.frame = GridFrame(
            grid, message.header.frame_id, origin.position, origin.yaw, message.cell_size
        )

    def scene(self) -> Scene:
        blocks = (self._block(each, each.id) for each in self._message.blocks)
        world = METRES if self._message.in_metres else GRID
        return Scene(blocks, self.frame.grid.size, self.frame.cell_size, world=world)

    def vocabulary(self) -> Vocabulary:
        """As much of it as says how things look."""
        message = self._message
        looks = zip(message.colors, message.rgb, strict=True)
        rounds, containers = message.round_shapes, message.container_shapes
        return Vocabulary(
            {name: Color(rgb=(rgb.r, rgb.g, rgb.b)) for name, rgb in looks},
            {n: Thing(round=n in rounds, holds=n in containers) for n in (*rounds, *containers)},
            {},
        )

    def operations(self, edits: Iterable[Any]) -> Operations:
        ends = ([e and self._block(e, e.block_id) for e in pair] for pair in paired(edits))
        return tuple(Operation(before, after) for before, after in ends)

    def focus(self, message: Any) -> Focus:
        def blocks(objects: Iterable[Any]) -> tuple[Block, ...]:
            return tuple(self._block(each, each.id) for each in objects)

        return Focus(
            message.id,
            message.asks,
            tuple(message.choices),
            message.click,
            tuple((label.text, blocks(label.objects)) for label in message.labels),
            blocks(message.about),
            tuple((cell.x, cell.y, cell.z) for cell in message.empty_cells),
            self.operations(message.plan),
        )

    def _block(self, item: Any, name: str) -> Block:
        """From a SceneBlock or an Edit."""
        details: dict[str, Any] = {"id": name or None, "shape": SiteName(item.shape or CUBE)}
        if self._message.in_metres:
            pose, size = Pose.of(item.pose.position, item.pose.orientation), item.size
            details["position"] = self.frame.from_world(pose.position)
            details["yaw"] = pose.yaw - self.frame.yaw
            details["size"] = (size.x, size.y, size.z) if size.x else None
        return Block(item.cell.x, item.cell.y, item.cell.z, SiteName(item.color), **details)
