"""What users stored with 0.1.0 still opens. That release wrote the files in stored/0.1.0."""

import json
import subprocess
import sys

import pytest
from helpers import GREEN_TOWER, ONE_RED, ROOT, TWO_REDS, batch_line, cli, edits

from iglu_clarifier import Block, Clarifier, Scene, load_scene
from release.history import released_adapter

STORED = ROOT / "test/release/stored/0.1.0"
ON_RED = "Put a blue block on the red block."


@pytest.fixture(scope="module")
def with_released_adapters(tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapters")
    return Clarifier(
        require_plan=True,
        generator=released_adapter("0.1.0", "generator", folder / "generator"),
        parser=released_adapter("0.1.0", "parser", folder / "parser"),
        calibration=STORED / "calibration.json",
        bank=STORED / "bank.csv",
        device="cpu",
    )


def test_a_scene_opens_whole():
    greens = [Block(0, 2, 0, "green"), Block(0, 2, 1, "green")]
    reds = [Block(-3, 0, 0, "red"), Block(2, -1, 0, "red")]
    assert load_scene(STORED / "scene.yaml") == Scene(greens + reds)


@pytest.mark.parametrize(
    ("command", "scene", "answers", "plan"),
    [
        (ON_RED, TWO_REDS, ["the eastern one"], [("place", 2, 1, 1, "blue")]),
        ("Remove the top green block.", GREEN_TOWER, [], [("remove", 1, 1, 1, "green")]),
        ("Put a block on the red block.", ONE_RED, ["yellow"], [("place", 0, 0, 1, "yellow")]),
    ],
)
def test_released_adapters_keep_their_meaning(
    with_released_adapters, command, scene, answers, plan
):
    assert edits(with_released_adapters.ask(command, scene, answers).plan) == plan


def test_a_bank_is_ranked_whole(with_released_adapters):
    verdict = with_released_adapters.ask("Build a tower on the red block.", ONE_RED)
    assert sorted(entry.id for entry in verdict.ranking) == ["b_1", "b_2", "b_3"]


def test_a_batch_line_has_the_released_keys_and_values():
    line = batch_line(ON_RED, ONE_RED, id="a", grid=[11, 11, 9], answers=[], candidates=["b_1"])
    shown = json.loads(cli("batch", "-", "--bank", STORED / "bank.csv", stdin=line).stdout)
    expected = {
        "id": "a",
        "decision": "execute",
        "question": None,
        "category": "complete",
        "plan": [{"op": "place", "x": 0, "y": 0, "z": 1, "color": "blue"}],
        "program": "place 1 blue above the red",
        "ranking": ["b_1"],
        "error": None,
    }
    assert {key: shown[key] for key in expected} == expected
    assert 0 <= shown["ask_probability"] < 0.5


def test_a_rating_key_gives_each_rating_to_its_source():
    sheet = STORED / "sheet"
    shown = cli("evaluate", "--rating-sheet", sheet, "--ratings", sheet / "rater.csv").stdout
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert {"utility grounded (default) 5.00 1 1", "utility paper 2.00 1 1"} <= set(lines)


def test_a_bag_replays_to_its_baseline_with_its_parameter_file():
    files = ("--expect", STORED / "baseline.json", "--params-file", STORED / "parameters.yaml")
    shown = cli("replay", STORED / "bag", *files)
    assert shown.returncode == 0, shown.stderr
    assert "0 of 6 verdicts differ" in shown.stderr


def test_the_documented_module_writes_a_bag(tmp_path):
    subprocess.run([sys.executable, "-m", "iglu_clarifier.demo.bag", tmp_path / "bag"], check=True)
    assert (tmp_path / "bag/metadata.yaml").is_file()


def test_the_documented_module_installs_gazebo_or_says_what_it_needs():
    code = (
        "import runpy, sys; sys.prefix = '/nowhere';"
        "runpy.run_module('iglu_clarifier.sim.gazebo.install', run_name='__main__')"
    )
    shown = subprocess.run(
        ["env", "PATH=", sys.executable, "-c", code], capture_output=True, text=True
    )
    assert "install Miniforge or micromamba" in shown.stderr
