"""What the arm, with whatever it holds, would run into."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import mujoco
import numpy as np

from iglu_clarifier.arm.model import Model
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.transforms import Array, moved, upright
from iglu_clarifier.scene.vocabulary import WALL, Thing

TABLE, ITSELF = "the table", "my own arm"
# The model's spare shapes.
_TABLE, _OBJECT, _HELD = range(3)
_SHAPES = (mujoco.mjtGeom.mjGEOM_BOX, mujoco.mjtGeom.mjGEOM_CYLINDER)
_STAVES = 16
# Metres between the arm's own links, and between the tool and objects while it works among them.
_SELF, _CLOSE = 0.002, 0.0005
# A held object may seem to reach this far into what it touches, since a camera measured both.
_OVERLAP = 0.0025
_POSTURES = 60
_SOLID = Thing()


class Obstacle(NamedTuple):
    # Such as "the red block".
    name: str
    body: Body


class Held(NamedTuple):
    body: Body
    # Its centre and axes, in the tool's frame.
    pose: Array


class Room(NamedTuple):
    """The least distances to objects and the table, in metres."""

    arm: float
    tool: float
    # Below 0, the held object is taken to be that much smaller.
    held: float

    @classmethod
    def travelling(cls, padding: float) -> Room:
        return cls(padding, padding, padding)

    @classmethod
    def working(cls, padding: float) -> Room:
        return cls(padding / 2, _CLOSE, -_OVERLAP)

    def halved(self) -> Room:
        """For a path that was found with the whole room, and is checked at other points."""
        return Room(*(min(each, each / 2) for each in self))


class Links:
    """Which of the arm's pieces can meet which, and the table. Make it once the arm stands."""

    def __init__(self, model: Model) -> None:
        mj, self.model = model.mj, model
        self.of_tool = np.array([model.is_of_tool(geom) for geom in model.pieces])
        self.radii, weld = (
            mj.geom_rbound[model.pieces],
            mj.body_weldid[mj.geom_bodyid[model.pieces]],
        )
        above = mj.body_weldid[mj.body_parentid[weld]]
        pairs = [
            (a, b)
            for a, b in combinations(range(len(weld)), 2)
            if weld[a] not in (weld[b], above[b])
            and weld[b] != above[a]
            and not (self.of_tool[a] and self.of_tool[b])
        ]
        self.geoms: list[int] = model.pieces.tolist()
        random = np.random.default_rng(0)
        # Hulls that touch in every posture are parts of one joint.
        always = pairs
        for q in random.uniform(model.lower, model.upper, (_POSTURES, len(model.home))):
            model.place(q)
            always = [(a, b) for a, b in always if self.are_within(*self._geoms(a, b), _SELF)]
        self.pairs = np.array([pair for pair in pairs if pair not in always], int).reshape(-1, 2)
        model.place(model.home)
        self.moves = weld > 0
        # What stands on the table, or turns on the spot below its top, stays at that height.
        low = [self.are_within(_TABLE, geom, model.arm.padding) for geom in self.geoms]
        self.minds_table = self.moves & ~(np.array(low) & (above == 0))

    def are_within(self, one: int, other: int, distance: float) -> bool:
        return self.distance(one, other, distance + 1e-3) < distance

    def distance(self, one: int, other: int, most: float) -> float:
        return float(mujoco.mj_geomDistance(self.model.mj, self.model.data, one, other, most, None))

    def _geoms(self, a: int, b: int) -> tuple[int, int]:
        return self.geoms[a], self.geoms[b]


class Checker:
    """For one set of obstacles, one opening of the fingers, and one held object."""

    def __init__(
        self,
        links: Links,
        obstacles: Iterable[Obstacle],
        room: Room,
        fingers: float,
        held: Held | None = None,
    ) -> None:
        self._links, self._model, self._fingers, self._held = links, links.model, fingers, held
        self._parts = [Obstacle(name, part) for name, body in obstacles for part in _parts(body)]
        bodies = [part.body for part in self._parts]
        self._centers = np.array([body.center for body in bodies]).reshape(-1, 3)
        self._halves = np.array([body.size for body in bodies]).reshape(-1, 3) / 2
        self._axes = np.array([upright(b.center, b.yaw)[:3, :3] for b in bodies]).reshape(-1, 3, 3)
        self._geoms, self._radii = links.geoms, links.radii
        self._room = np.where(links.of_tool, room.tool, room.arm)
        self._moves, self._minds_table, self._pairs = links.moves, links.minds_table, links.pairs
        self._is_end = links.of_tool
        if held is not None:
            self._size = np.maximum(np.array(held.body.size) / 2 + min(room.held, 0), 1e-3)
            self._geoms, self._radii = (
                [*links.geoms, _HELD],
                np.append(links.radii, math.hypot(*self._size)),
            )
            self._room = np.append(self._room, max(room.held, 0))
            self._moves, self._minds_table, self._is_end = (
                np.append(each, True) for each in (self._moves, self._minds_table, self._is_end)
            )
            with_arm = [(n, len(links.geoms)) for n in np.flatnonzero(~links.of_tool)]
            self._pairs = np.vstack([self._pairs, np.array(with_arm, int).reshape(-1, 2)])

    def in_the_way(self, postures: Sequence[Array] | Array) -> str:
        """The name of what is too near in one of these postures; empty if nothing is."""
        return next(filter(None, map(self._too_near, postures)), "")

    def tool_distance(self, q: Array, most: float) -> float:
        """From the tool and what it holds to the nearest object, or `most` if that is less."""
        gaps = self._gaps(self._place(q))
        gaps[~self._is_end] = math.inf
        near = np.argwhere(gaps < most)
        for piece, part in near[np.argsort(gaps[tuple(near.T)])].tolist():
            if gaps[piece, part] < most:
                most = min(
                    most, self._links.distance(self._geoms[piece], self._as_geom(part), most)
                )
        return max(most, 0.0)

    def _too_near(self, q: Array) -> str:
        centers, geoms, room, within = (
            self._place(q),
            self._geoms,
            self._room,
            self._links.are_within,
        )
        near = (self._gaps(centers) < room[:, None]) & self._moves[:, None]
        for piece, part in np.argwhere(near).tolist():
            if within(geoms[piece], self._as_geom(part), room[piece]):
                return self._parts[part].name
        low = (centers[:, 2] - self._radii < room) & self._minds_table
        if any(within(_TABLE, geoms[piece], room[piece]) for piece in np.flatnonzero(low)):
            return TABLE
        a, b = self._pairs.T
        apart = np.linalg.norm(centers[a] - centers[b], axis=1) - self._radii[a] - self._radii[b]
        meets = any(
            within(geoms[a], geoms[b], _SELF) for a, b in self._pairs[apart < _SELF].tolist()
        )
        return ITSELF if meets else ""

    def _place(self, q: Array) -> Array:
        """Returns the centres of the pieces."""
        self._model.set_fingers(self._fingers)
        tool = self._model.pose_at(q)
        if self._held is not None:
            pose = tool @ self._held.pose
            self._shape(_HELD, self._held.body, self._size, pose[:3, 3], pose[:3, :3])
        return np.asarray(self._model.data.geom_xpos[self._geoms])

    def _gaps(self, centers: Array) -> Array:
        """From the ball around each piece to the box around each part."""
        inside = np.einsum("goi,oij->goj", centers[:, None] - self._centers, self._axes)
        beyond = np.maximum(np.abs(inside) - self._halves, 0)
        return np.asarray(np.linalg.norm(beyond, axis=2) - self._radii[:, None])

    def _as_geom(self, part: int) -> int:
        body = self._parts[part].body
        self._shape(_OBJECT, body, self._halves[part], self._centers[part], self._axes[part])
        return _OBJECT

    def _shape(self, geom: int, body: Body, halves: Array, center: Array, axes: Array) -> None:
        mj, data, is_round = self._model.mj, self._model.data, body.role.round
        mj.geom_type[geom] = _SHAPES[is_round]
        mj.geom_size[geom] = (max(halves[:2]), halves[2], 0) if is_round else halves
        data.geom_xpos[geom], data.geom_xmat[geom] = center, axes.ravel()


def _parts(body: Body) -> Iterator[Body]:
    """Convex ones: a container is its floor and its walls."""
    if not body.role.holds:
        yield body
        return
    (x, y, _), (width, depth, height) = body.center, body.size
    yield Body((x, y, body.bottom + WALL / 2), (width, depth, WALL), body.yaw, body.role)
    count = _STAVES if body.role.round else 4
    for number in range(count):
        across, along = (depth, width) if number % 2 else (width, depth)
        length = width * math.tan(math.pi / count) if body.role.round else along
        yaw = body.yaw + math.tau * number / count
        center = moved(upright(body.center, yaw), np.array([(across - WALL) / 2, 0, 0]))
        yield Body(tuple(center), (WALL, length, height), yaw, _SOLID)
