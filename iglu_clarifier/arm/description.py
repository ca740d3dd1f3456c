"""Reads a URDF: its joints, and each link's collision geometry as convex pieces."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import trimesh
from scipy.spatial import ConvexHull

from iglu_clarifier.errors import InputError, printable, quoted
from iglu_clarifier.scene.transforms import Array, moved, transform

# The folder of a ROS package's shared files. Raises LookupError for one that is not installed.
FindPackage = Callable[[str], Path | str]
_MAX_CHARS = 10_000_000
_KINDS = ("fixed", "revolute", "continuous", "prismatic")
# A mesh that fills less of its hull than this is cut into slices of about this many metres.
_HOLLOW, _SLICE = 0.5, 0.012
_MOST_SLICES = 12
# A faceted cylinder or sphere is made this much larger, so that it holds the true one.
_AROUND = 1.02


@dataclass(frozen=True)
class Joint:
    name: str
    kind: str
    parent: str
    child: str
    origin: Array
    axis: Array
    lower: float
    upper: float
    speed: float
    # The joint that it follows, with a factor and an offset.
    mimic: tuple[str, float, float] | None


class Description:
    def __init__(self, urdf: str, find_package: FindPackage) -> None:
        """Raises InputError with the cause."""
        if len(urdf) > _MAX_CHARS:
            raise InputError(f"the robot description is over {_MAX_CHARS} characters")
        self._find_package = find_package
        try:
            robot = ElementTree.fromstring(urdf)
            self.links = {link.attrib["name"]: link for link in robot.findall("link")}
            self.joints = {j.attrib["name"]: _joint(j) for j in robot.findall("joint")}
        except (ElementTree.ParseError, KeyError, ValueError) as error:
            problem = printable(str(error))
            raise InputError(f"the robot description is no sound URDF: {problem}") from error
        roots = self.links.keys() - {joint.child for joint in self.joints.values()}
        if len(roots) != 1:
            raise InputError("the robot description must be one tree of links, expanded by xacro")
        (self.root,) = roots

    def below(self, link: str) -> Iterator[Joint]:
        """The joints beyond this link, each after its parent."""
        for joint in self.joints.values():
            if joint.parent == link:
                yield joint
                yield from self.below(joint.child)

    def pieces(self, link: str, finely: bool = False) -> Iterator[Array]:
        """The corners of each convex piece, in the link's frame.

        `finely` is for a gripper, where one hull around a bent jaw would fill the space to grip in.
        """
        for collision in self.links[link].findall("collision"):
            for shape in collision.findall("geometry/*"):
                mesh, origin = self._mesh(shape), _origin(collision)
                for points in _slices(mesh) if finely else [mesh.vertices]:
                    hull = ConvexHull(points, qhull_options="QJ")
                    yield moved(origin, np.asarray(points)[hull.vertices])

    def _mesh(self, shape: Element) -> Any:
        radius = float(shape.get("radius", 0)) * _AROUND
        if shape.tag == "box":
            return trimesh.creation.box(_numbers(shape, "size", "0 0 0"))
        if shape.tag == "cylinder":
            return trimesh.creation.cylinder(radius, float(shape.get("length", 0)), sections=24)
        if shape.tag == "sphere":
            return trimesh.creation.icosphere(2, radius)
        address = shape.get("filename", "")
        try:
            mesh = trimesh.load_mesh(self._path(address), process=False)
        except Exception as error:  # Each format's reader has errors of its own.
            problem = printable(str(error))
            raise InputError(f"cannot read the mesh {printable(address)}: {problem}") from error
        if mesh.units:
            mesh.convert_units("meters")
        return mesh.apply_scale(_numbers(shape, "scale", "1 1 1"))

    def _path(self, address: str) -> Path:
        if not address.startswith("package://"):
            return Path(address.removeprefix("file://"))
        package, _, inside = address.removeprefix("package://").partition("/")
        try:
            return Path(self._find_package(package), inside)
        except LookupError as error:
            raise InputError(f"install the package {quoted(package)}, and source it") from error


def _slices(mesh: Any) -> list[Array]:
    points, axis = np.asarray(mesh.vertices), int(np.argmax(mesh.extents))
    if abs(mesh.volume) > _HOLLOW * ConvexHull(points).volume:
        return [points]
    count, normal = min(_MOST_SLICES, math.ceil(mesh.extents[axis] / _SLICE)), np.eye(3)[axis]
    levels = np.linspace(mesh.bounds[0, axis], mesh.bounds[1, axis], count + 1)
    cuts = [
        trimesh.intersections.mesh_plane(mesh, normal, normal * z).reshape(-1, 3) for z in levels
    ]
    slices = (
        np.vstack([below, above, points[(low <= points[:, axis]) & (points[:, axis] <= high)]])
        for (low, high), (below, above) in zip(pairwise(levels), pairwise(cuts), strict=True)
    )
    return [each for each in slices if len(each) > 3]


def _joint(element: Element) -> Joint:
    name, kind = element.attrib["name"], element.attrib["type"]
    if kind not in _KINDS:
        raise ValueError(f"the joint {name} is {kind}")
    limit, mimic = (_part(element, tag).attrib for tag in ("limit", "mimic"))
    bounds = [float(limit.get(end, 0)) for end in ("lower", "upper")]
    lower, upper = (-math.inf, math.inf) if kind == "continuous" else bounds
    factor, offset = float(mimic.get("multiplier", 1)), float(mimic.get("offset", 0))
    return Joint(
        name,
        kind,
        _part(element, "parent").attrib["link"],
        _part(element, "child").attrib["link"],
        _origin(element),
        np.array(_numbers(_part(element, "axis"), "xyz", "1 0 0")),
        lower,
        upper,
        float(limit.get("velocity", 0)) or math.inf,
        (mimic["joint"], factor, offset) if mimic else None,
    )


def _part(element: Element, tag: str) -> Element:
    return next(iter(element.findall(tag)), Element(tag))


def _origin(element: Element) -> Array:
    origin = _part(element, "origin")
    return transform(_numbers(origin, "xyz", "0 0 0"), _numbers(origin, "rpy", "0 0 0"))


def _numbers(element: Element, name: str, default: str) -> list[float]:
    x, y, z = map(float, element.get(name, default).split())
    return [x, y, z]
