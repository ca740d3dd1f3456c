"""An arm among objects, with no physics. It has its own kinematics, and FCL on the true meshes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any
from xml.etree import ElementTree

import fcl
import numpy as np
import trimesh
from trimesh import transformations

from benchmarks.arms.makes import hardware, may_touch
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.transforms import Array

# Metres. Objects are this much smaller to each side, so that resting on one is no collision.
_SKIN = 0.0004
# Both fingers must be so near to hold an object.
_GRIP = 0.003
_CLOSING_STEPS = 150
_SAME, _REQUEST = np.eye(3), fcl.CollisionRequest()


def _origin(element: Any) -> Array:
    given: dict[str, str] = next((each.attrib for each in element.findall("origin")), {})
    xyz, rpy = (np.array(given.get(name, "0 0 0").split(), float) for name in ("xyz", "rpy"))
    return np.asarray(transformations.compose_matrix(angles=rpy, translate=xyz))


def _geometry(mesh: Any) -> Any:
    model = fcl.BVHModel()
    model.beginModel(len(mesh.faces), len(mesh.vertices))
    model.addSubModel(mesh.vertices, mesh.faces)
    model.endModel()
    return model


@cache
def _links(make: str) -> dict[str, Any]:
    found = {}
    for link in ElementTree.fromstring(hardware(make).urdf).findall("link"):
        meshes = []
        for collision in link.findall("collision"):
            shape = collision.findall("geometry/*")[0].attrib
            if "size" in shape:
                mesh = trimesh.creation.box(np.array(shape["size"].split(), float))
            else:
                mesh = trimesh.load_mesh(shape["filename"].removeprefix("file://"))
            meshes.append(mesh.apply_transform(_origin(collision)))
        if meshes:
            found[link.attrib["name"]] = _geometry(trimesh.util.concatenate(meshes))
    return found


def _solid(block: Block) -> Any:
    width, depth, height = np.array(block.size) - 2 * _SKIN
    if block.shape == "bowl":
        wall = trimesh.creation.annulus(width / 2 - 0.004, width / 2, height)
        floor = trimesh.creation.cylinder(width / 2, 0.004).apply_translation(
            [0, 0, 0.002 - height / 2]
        )
        return _geometry(wall + floor)
    if block.shape == "prism":
        corners = [(x, y, z) for x, z in ((-1, -1), (1, -1), (0, 1)) for y in (-1, 1)]
        return _geometry(trimesh.convex.convex_hull(np.array(corners) * (width, depth, height) / 2))
    return (
        fcl.Cylinder(width / 2, height)
        if block.shape == "cylinder"
        else fcl.Box(width, depth, height)
    )


@dataclass(eq=False)
class Item:
    block: Block
    pose: Array
    shape: Any


class Judge:
    """Poses are along the grid's axes. `faults` gathers all that should not have happened."""

    def __init__(self, make: str, base: Array) -> None:
        self._hardware, self._base = hardware(make), base
        joints = ElementTree.fromstring(self._hardware.urdf).findall("joint")
        self._joints = [self._joint(each) for each in joints]
        children = {joint["child"] for joint in self._joints}
        (self._root,) = {joint["parent"] for joint in self._joints} - children
        self._joints = list(self._below(self._root))
        self._shapes = {name: fcl.CollisionObject(each) for name, each in _links(make).items()}
        self._palm = next(j["parent"] for j in self._joints if j["name"] == self._hardware.finger)
        hand = {self._palm, *(joint["child"] for joint in self._below(self._palm))}
        self._hand = [name for name in self._shapes if name in hand]
        first = next(iter(self._hardware.start))
        top = next(joint["child"] for joint in self._joints if joint["name"] == first)
        self._moving = {top, *(joint["child"] for joint in self._below(top))} & self._shapes.keys()
        excused = may_touch(make) | {frozenset((j["parent"], j["child"])) for j in self._joints}
        excused |= {frozenset(pair) for pair in combinations([*hand, "wrist_3_link"], 2)}
        self._pairs = [
            pair for pair in combinations(self._shapes, 2) if frozenset(pair) not in excused
        ]
        self._table = fcl.CollisionObject(fcl.Box(4, 4, 1), fcl.Transform(np.array([0, 0, -0.5])))
        self.positions = {**self._hardware.start, self._hardware.finger: self._hardware.open}
        self.lay_out(())

    def lay_out(self, blocks: Iterable[Block]) -> None:
        self.items, self.faults, self.top_speed = list[Item](), list[str](), 0.0
        self.held: Item | None = None
        self._velocities: Array | None = None
        self.top_acceleration = 0.0
        self._place()
        for block in blocks:
            self.add(block)

    def add(self, block: Block) -> None:
        pose = transformations.compose_matrix(
            angles=(0, 0, block.yaw or 0), translate=block.position
        )
        self.items.append(item := Item(block, pose, fcl.CollisionObject(_solid(block))))
        _put(item.shape, pose)

    def blocks(self) -> list[Block]:
        """As a camera would see them, which is without the one in the hand."""
        return [
            item.block.posed(
                tuple(item.pose[:3, 3].tolist()),
                float(np.arctan2(item.pose[1, 0], item.pose[0, 0])),
            )
            for item in self.items
            if item is not self.held
        ]

    def step(self, setpoints: Mapping[str, float], seconds: float) -> None:
        names = list(self._hardware.start)
        moves = np.array([setpoints[name] - self.positions[name] for name in names])
        self._move_fingers(setpoints[self._hardware.finger], seconds)
        if self._velocities is not None:
            change = np.abs(moves / seconds - self._velocities).max() / seconds
            self.top_acceleration = max(self.top_acceleration, change)
        self._velocities = moves / seconds
        if not moves.any():
            return
        self.positions |= {name: setpoints[name] for name in names}
        tips = self.tips()
        self._place()
        self.top_speed = max(self.top_speed, float(np.linalg.norm(self.tips() - tips)) / seconds)
        speeds = dict(zip(names, np.abs(moves) / seconds, strict=True))
        for joint in (joint for joint in self._joints if joint["name"] in speeds):
            name, (lower, upper, speed) = joint["name"], joint["limits"]
            if not lower <= self.positions[name] <= upper or speeds[name] > speed:
                self.faults.append(f"{name} passes a limit")
        self._check()

    def tips(self) -> Array:
        return np.asarray(self._poses[self._tool][:3, 3])

    @property
    def _tool(self) -> str:
        return next(
            (n for n in ("fr3_hand_tcp", "gripper_frame_link") if n in self._poses), self._palm
        )

    def _move_fingers(self, wanted: float, seconds: float) -> None:
        """They take half a second from open to closed, and stop at an object."""
        name, span = self._hardware.finger, self._hardware.closed - self._hardware.open
        for _ in range(round(2 * seconds * _CLOSING_STEPS) or 1):
            old = self.positions[name]
            step = float(
                np.clip(wanted - old, -abs(span) / _CLOSING_STEPS, abs(span) / _CLOSING_STEPS)
            )
            if not step or (self.held and step * span > 0):
                return
            self.held, self.positions[name] = None, old + step
            self._place()
            touched = [
                i for i in self.items if any(_meet(self._shapes[n], i.shape) for n in self._hand)
            ]
            if touched and step * span > 0:
                self.positions[name] = old
                self._place()
                self._take(touched[0])
                return
            if touched:
                self.faults.append(f"the fingers open into the {touched[0].block.noun}")

    def _take(self, item: Item) -> None:
        near = [n for n in self._hand if fcl.distance(self._shapes[n], item.shape) < _GRIP]
        if len(near) >= 2:
            self.held, self._grip = item, np.linalg.inv(self._poses[self._palm]) @ item.pose
        elif (fault := f"one finger alone meets the {item.block.noun}") not in self.faults:
            self.faults.append(fault)

    def _check(self) -> None:
        shapes = self._shapes
        others = [(f"the {i.block.noun}", i.shape) for i in self.items if i is not self.held]
        others.append(("the table", self._table))
        movers = [(name, shapes[name]) for name in self._moving]
        pairs = [(a, b) for a in movers for b in others]
        pairs += [((a, shapes[a]), (b, shapes[b])) for a, b in self._pairs]
        if self.held:
            arm = [(name, shape) for name, shape in shapes.items() if name not in self._hand]
            pairs += [(("the held object", self.held.shape), b) for b in (*others, *arm)]
        self.faults += [f"{a[0]} hits {b[0]}" for a, b in pairs if _meet(a[1], b[1])]

    def _place(self) -> None:
        poses = self._poses = {self._root: self._base}
        for joint in self._joints:
            pose = poses[joint["parent"]] @ joint["origin"]
            if joint["type"] != "fixed":
                q = self.positions[joint["leader"]] * joint["factor"]
                if joint["type"] == "prismatic":
                    pose[:3, 3] += pose[:3, :3] @ joint["axis"] * q
                else:
                    cross = joint["cross"]
                    pose[:3, :3] = pose[:3, :3] @ (
                        _SAME + np.sin(q) * cross + (1 - np.cos(q)) * cross @ cross
                    )
            poses[joint["child"]] = pose
        for name, shape in self._shapes.items():
            _put(shape, poses[name])
        if self.held:
            self.held.pose = poses[self._palm] @ self._grip
            _put(self.held.shape, self.held.pose)

    def _below(self, link: str) -> Iterable[dict[str, Any]]:
        for joint in [joint for joint in self._joints if joint["parent"] == link]:
            yield joint
            yield from self._below(joint["child"])

    @staticmethod
    def _joint(element: Any) -> dict[str, Any]:
        parts = {part.tag: part.attrib for part in element}
        limit, mimic = parts.get("limit", {}), parts.get("mimic", {})
        axis = np.array(parts.get("axis", {}).get("xyz", "1 0 0").split(), float)
        ends = (("lower", "-inf"), ("upper", "inf"), ("velocity", "inf"))
        return {
            **element.attrib,
            **{end: parts[end]["link"] for end in ("parent", "child")},
            "origin": _origin(element),
            "axis": axis,
            "cross": np.cross(_SAME, axis),
            "leader": mimic.get("joint", element.attrib["name"]),
            "factor": float(mimic.get("multiplier", 1)),
            "limits": [float(limit.get(name, default)) for name, default in ends],
        }


def _put(shape: Any, pose: Array) -> None:
    shape.setTransform(fcl.Transform(pose[:3, :3], pose[:3, 3]))


def _meet(one: Any, other: Any) -> bool:
    return bool(fcl.collide(one, other, _REQUEST, fcl.CollisionResult()))
