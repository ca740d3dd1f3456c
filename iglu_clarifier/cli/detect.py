"""`iglu-clarifier detect`."""

from __future__ import annotations

import json
import statistics
import sys
from argparse import Namespace

import yaml

from iglu_clarifier.cli.common import node_parameters
from iglu_clarifier.english import counted
from iglu_clarifier.formats.scenes import scene_fields
from iglu_clarifier.perception.camera.drawing import drawn
from iglu_clarifier.perception.camera.files import encoded, read_image, read_lens
from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.perception.camera.pipeline import CameraPipeline
from iglu_clarifier.scene.grid import MAX_GRID_SIDE
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.vocabulary import CUBE
from iglu_clarifier.settings import Placement


def run(arguments: Namespace) -> int:
    images = read_image(arguments.color), read_image(arguments.depth, is_depth=True)
    shot = Shot.of(*images, read_lens(arguments.camera_info))
    view, found = CameraPipeline(node_parameters(arguments, "camera")).look(shot)
    if arguments.draw:
        arguments.draw.write_bytes(encoded(drawn(view, found), arguments.draw.suffix))
    cubes = [solid.height for solid in found.objects if solid.shape == CUBE]
    side = round(statistics.median_high(cubes), 3) if cubes else Placement.cell_size
    reach = max((abs(n) for solid in found.objects for n in solid.center), default=0.0)
    cells = min(MAX_GRID_SIDE, max(Placement.size[0], 2 * round(reach / side) + 5))
    scene = Scene((solid.block() for solid in found.objects), (cells, cells, 15), side)
    text = json.dumps(scene_fields(scene))
    print(
        text
        if arguments.json
        else yaml.safe_dump(
            json.loads(text), sort_keys=False, default_flow_style=None, width=200
        ).strip()
    )
    if found.obstacles:
        print(
            f"Obstacles cover {counted(len(found.obstacles), 'square')} of 25 mm.",
            file=sys.stderr,
        )
    return 0
