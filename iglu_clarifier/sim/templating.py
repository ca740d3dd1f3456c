"""Fills in the simulation's templates, with the names that Gazebo knows things by."""

from __future__ import annotations

import math
from pathlib import Path

import jinja2

from iglu_clarifier.scene.vocabulary import WALL, built_in
from iglu_clarifier.sim import layout

WORLD, ROBOT, CUP = "workshop", "robot", "cup"
STATE_TOPIC, SETPOINT_TOPIC, RELEASE_TOPIC = (
    f"/{ROBOT}/{n}" for n in ("state", "joints", "release")
)
CAMERA_TOPIC, DEPTH_CAMERA_TOPIC = "/camera", "/overhead"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.globals.update(
    math=math,
    layout=layout,
    things=built_in().things,
    wall=WALL,
    world=WORLD,
    robot=ROBOT,
    cup=CUP,
    state_topic=STATE_TOPIC,
    setpoint_topic=SETPOINT_TOPIC,
    release_topic=RELEASE_TOPIC,
    camera_topic=CAMERA_TOPIC,
    depth_camera_topic=DEPTH_CAMERA_TOPIC,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values).strip()
