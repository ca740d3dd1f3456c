import json

import numpy as np
import pytest
from perception.camera.shots import cube, files, picture
from PIL import Image

from benchmarks.camera.rendering import lens_of
from iglu_clarifier import load_scene
from iglu_clarifier.cli.main import main

BLOCKS = [
    cube(color, 0.1 * n - 0.2, 0.06 * (n % 2), yaw=0.2)
    for n, color in enumerate(("red", "blue", "green", "yellow", "orange"))
]


@pytest.fixture(scope="module")
def images():
    return picture(BLOCKS)[:2]


def detect(*arguments):
    return main(["detect", *map(str, arguments)])


def test_it_prints_a_scene_that_loads_and_draws_it(tmp_path, capsys, images):
    assert detect(*files(tmp_path, *images), "--draw", tmp_path / "found.png") == 0
    (tmp_path / "scene.yaml").write_text(capsys.readouterr().out)
    found = {block.color: block.position for block in load_scene(tmp_path / "scene.yaml").blocks}
    # The origin is where the camera looks, x is to the right, and z is up.
    assert found == {block.color: pytest.approx(block.position, abs=0.004) for block in BLOCKS}
    assert not np.array_equal(Image.open(tmp_path / "found.png"), images[0])
    assert detect(*files(tmp_path, *images), "--json") == 0
    assert len(json.loads(capsys.readouterr().out)["blocks"]) == len(BLOCKS)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda c, d: (c, np.ceil(d / 1000).astype(np.uint16)), "as in metres"),
        (lambda c, d: (c, d * 10), "no table is in view"),
        (lambda c, d: (c, (d // 4).astype(np.uint8)), "16-bit millimetres"),
        (lambda c, d: (c, d[::2, ::2]), "colour is 640x360 but depth is 320x180"),
        (lambda c, d: (c, np.roll(d, 30, axis=1)), "align depth to colour"),
        (lambda c, d: (c, d * 0), "nearly empty"),
        (
            lambda c, d: (c, np.random.default_rng(0).integers(400, 3000, d.shape, np.uint16)),
            "no table is in view",
        ),
        (lambda c, d: (c, d, lens_of(1280, 720)), "the camera's info is for 1280x720"),
    ],
)
def test_bad_images_get_their_cause(tmp_path, capsys, images, spoil, cause):
    assert detect(*files(tmp_path, *spoil(*images))) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("info.yaml", "image_width: 640", "it has no image_height"),
        ("color.png", "text", "it is no image"),
    ],
)
def test_bad_files_get_their_cause(tmp_path, capsys, images, name, text, cause):
    arguments = files(tmp_path, *images)
    (tmp_path / name).write_text(text)
    assert detect(*arguments) == 1
    assert cause in capsys.readouterr().err
