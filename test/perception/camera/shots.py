"""Small rendered tables."""

import numpy as np
import yaml
from PIL import Image

from benchmarks.camera.rendering import Piece, camera_pose, lens_of, noise, render
from benchmarks.camera.tables import pieces_of
from iglu_clarifier import Block
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.perception.camera.pipeline import CameraPipeline
from iglu_clarifier.scene.transforms import rpy_of

LENS, POSE = lens_of(640, 360), camera_pose(0.6, 0.3)
MOUNT = {
    "mount.frame_id": "world",
    "mount.position": POSE[:3, 3].tolist(),
    "mount.rpy": rpy_of(POSE),
}
SPECKLED = np.repeat(170 + 25 * noise(np.random.default_rng(0), (800, 1100), 9)[..., None], 3, 2)
PLAIN = np.full((800, 1100, 3), 180, np.uint8)


def cube(color, x, y, bottom=0.0, yaw=0.0, size=(0.04, 0.04, 0.04), **details):
    return Block.at((x, y, bottom + size[2] / 2), color, yaw=yaw, size=size, **details)


def box(center, size, rgb):
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    return Piece(np.array(corners) * size + center, np.array(rgb))


def picture(blocks, extra=(), pose=POSE, table=PLAIN, seed=0, lens=LENS):
    pieces = [*pieces_of(blocks, np.random.default_rng(1)), *extra]
    return render(
        pieces, table.clip(0, 255).astype(np.uint8), pose, lens, np.random.default_rng(seed), 0.6
    )


def shot(blocks, stamp=0.0, **details):
    color, depth, _ = picture(blocks, **details)
    return Shot.of(color, depth, details.get("lens", LENS), stamp)


def pipeline(**changes):
    return CameraPipeline(read_parameters(None, "camera") | MOUNT | changes)


def names(found):
    return sorted((s.block().noun, round(s.bottom, 2)) for s in found.objects)


def files(folder, color, depth, lens=LENS):
    """The arguments of `detect`."""
    Image.fromarray(color).save(folder / "color.png")
    Image.fromarray(depth).save(folder / "depth.png")
    info = {"image_width": lens.width, "image_height": lens.height, "distortion_model": "plumb_bob"}
    info |= {"camera_matrix": {"rows": 3, "cols": 3, "data": list(lens.k)}}
    info |= {"distortion_coefficients": {"rows": 1, "cols": 5, "data": [0] * 5}}
    (folder / "info.yaml").write_text(yaml.safe_dump(info))
    return [folder / "color.png", folder / "depth.png", "--camera-info", folder / "info.yaml"]
