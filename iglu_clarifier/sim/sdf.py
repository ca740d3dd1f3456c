"""The world, its robot, its blocks and the tool's hold, as Gazebo reads them."""

from __future__ import annotations

import uuid
from pathlib import Path
from xml.etree import ElementTree

from scipy.spatial.transform import Rotation as Turn

from iglu_clarifier.arm.description import Description
from iglu_clarifier.harness.controllers import Hardware
from iglu_clarifier.scene.frame import Point, Rotation
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.transforms import rigid, rpy_of, transform
from iglu_clarifier.scene.vocabulary import built_in
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.piece import Piece
from iglu_clarifier.sim.templating import render

# The vocabulary's colours are those on a screen, and Gazebo's are linear.
_GAMMA = 2.2
# Newton seconds per metre, which sets the fingers' speed.
_FINGER_DAMPING = "12"


def new_piece(label: str, position: Point, yaw: float = 0.0) -> Piece:
    """Its id is the name of its model, which holds the label: "red_prism_5f0c12ab"."""
    piece = Piece.labelled("", label, position, yaw)
    return piece._replace(id="_".join([*piece.label.split(), uuid.uuid4().hex[:8]]))


def piece_named(name: str, position: Point, orientation: Rotation) -> Piece | None:
    """None for a model or a link that is no piece."""
    piece = Piece.labelled(name, " ".join(name.split("_")[:-1]), position)
    return piece._replace(orientation=orientation) if piece.color in built_in().colors else None


def write_world(folder: Path, scene: Scene, robot: Hardware, **options: object) -> Path:
    """`options` are those of world.sdf."""
    pieces = [
        new_piece(f"{block.color} {block.shape}", scene.center_of(block), block.yaw or 0.0)
        for block in scene.blocks
    ]
    if options["has_feeder"]:
        pieces += [new_piece(color, spot) for color, spot in layout.SUPPLY.items()]
    urdf, world = folder / "robot.urdf", folder / "world.sdf"
    urdf.write_text(_for_gazebo(robot, bool(options.get("is_watched"))), "utf-8")
    joints = {"joints": list(robot.start), "fingers": fingers_of(robot)}
    text = render("world.sdf", pieces=map(_model, pieces), urdf=urdf, **joints, **options)
    world.write_text(text, "utf-8")
    return world


def fingers_of(robot: Hardware) -> list[str]:
    """Gazebo's physics has no mimic joints, so each finger is driven."""
    joints = Description(robot.urdf, str).joints.values()
    return [j.name for j in joints if j.name == robot.finger or j.mimic]


def zeros_of(robot: Hardware) -> dict[str, float]:
    """Gazebo starts every joint at 0, so its zeros are moved to the start."""
    return {**robot.start, **dict.fromkeys(fingers_of(robot), robot.open)}


def _for_gazebo(robot: Hardware, is_watched: bool) -> str:
    root, joints = ElementTree.fromstring(robot.urdf), Description(robot.urdf, str).joints
    zeros, fingers = zeros_of(robot), fingers_of(robot)
    for element in (each for each in root.findall("joint") if each.attrib["name"] in zeros):
        joint, zero = joints[element.attrib["name"]], zeros[element.attrib["name"]]
        turned = rigid(Turn.from_rotvec(joint.axis * zero).as_matrix(), (0, 0, 0))
        origin = joint.origin @ (
            transform(joint.axis * zero) if joint.kind == "prismatic" else turned
        )
        for part in list(element):
            if part.tag in ("origin", "mimic", "dynamics", "safety_controller"):
                element.remove(part)
            elif part.tag == "limit":
                part.attrib |= {"lower": str(joint.lower - zero), "upper": str(joint.upper - zero)}
        xyz, rpy = (" ".join(map(str, each)) for each in (origin[:3, 3].tolist(), rpy_of(origin)))
        ElementTree.SubElement(element, "origin", xyz=xyz, rpy=rpy)
        if joint.name in fingers:
            ElementTree.SubElement(element, "dynamics", damping=_FINGER_DAMPING)
            rubber = ElementTree.SubElement(root, "gazebo", reference=joint.child)
            for name in ("mu1", "mu2"):
                ElementTree.SubElement(rubber, name).text = "2"
    # The FR3's fine meshes take longer to render than all else.
    for link in root.findall("link") if robot.finger and not is_watched else ():
        link[:] = [part for part in link if part.tag != "visual"]
        for collision in link.findall("collision"):
            ElementTree.SubElement(link, "visual").extend(collision)
    return ElementTree.tostring(root, "unicode")


def piece_sdf(piece: Piece) -> str:
    return f'<sdf version="1.11">{_model(piece)}</sdf>'


def hold_sdf(robot: Hardware, name: str) -> str:
    """The settings of a DetachableJoint between the tool and that block."""
    # Gazebo merges links across fixed joints, so the tool is part of the last joint's link.
    link = Description(robot.urdf, str).joints[list(robot.start)[-1]].child
    return render("hold.sdf", link=link, name=name)


def _model(piece: Piece) -> str:
    color = " ".join(f"{part**_GAMMA:.3f}" for part in built_in().colors[piece.color].rgb)
    return render("piece.sdf", piece=piece, color=color)
