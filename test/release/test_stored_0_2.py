"""What users stored with 0.2.0 still opens. That release wrote the files in stored/0.2.0."""

import json
import shutil

import pytest
from helpers import ROOT, cli, edits

from iglu_clarifier import Block, Clarifier, Scene, load_scene
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.formats.lessons import read_lessons
from iglu_clarifier.formats.logs.reader import read_logs
from iglu_clarifier.formats.parameter_file import read_warnings
from iglu_clarifier.formats.vocabulary import read_vocabulary
from release.history import released_adapter

STORED = ROOT / "test/release/stored/0.2.0"
TABLE = load_scene(STORED / "scene.yaml")


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """Laid out as `teach` did it: a parser, its verifier and the lessons."""
    folder = released_adapter("0.2.0", "parser", tmp_path_factory.mktemp("site") / "taught")
    released_adapter("0.2.0", "accountant", folder / "accountant")
    shutil.copy(STORED / "lessons.jsonl", folder)
    return folder


def test_a_scene_in_metres_opens_whole():
    prism = Block(
        0, -3, 0, "yellow", id="d", shape="prism", position=(0.02, -0.16, 0.025), yaw=0.5,
        size=(0.05, 0.05, 0.05),
    )  # fmt: skip
    assert prism in TABLE.blocks
    assert sorted(block.id for block in TABLE.blocks) == list("abcde")
    assert (TABLE.in_metres, TABLE.cell_size, TABLE.grid) == (True, 0.05, (11, 11, 9))


def test_a_vocabulary_opens_whole():
    names = read_vocabulary(STORED / "vocabulary.yaml")
    assert names.colors["teal"].like == ("cyan", "green")
    assert names.color_named("cherry") == "red"
    assert names.things[names.shape_named("chute")].size == (0.2, 0.2, 0.1)
    assert names.figures["zigzag"].pictures == ("##./.##",)


def test_a_log_opens_whole(caplog):
    conversations = read_logs([STORED / "log.jsonl"], scenes=True)
    on_nodes, in_chat = sorted(conversations, key=len, reverse=True)
    assert [turn.outcome for turn in on_nodes] == [
        *("asked", "succeeded", "replied", "succeeded", "succeeded", "asked", "withdrawn")
    ]
    assert in_chat[0].scene == TABLE
    assert [(e.op, e.color, e.position) for e in in_chat[-1].plan] == [
        ("place", "teal", (-0.15, 0.02, 0.075))
    ]
    assert not caplog.records


def test_lessons_open_whole():
    (lesson,) = read_lessons(STORED / "lessons.jsonl")
    assert (lesson.said, lesson.means) == ("Bench the yellow.", "Remove the yellow block.")


def test_a_calibration_opens_whole():
    written = json.loads((STORED / "calibration.json").read_text())
    found = read_calibration(STORED / "calibration.json")
    assert list(found.unclear_scores) == written["unclear_scores"]
    assert vars(found.trust) == {**written["trust"], "evidence": {}, "belief_bar": 1.0}
    assert found.phrasing == written["phrasing"]


def test_a_parameter_that_is_gone_gets_a_note():
    (note,) = read_warnings(STORED / "parameters.yaml")
    assert "speech.complete_window has no effect" in note


def test_a_bag_replays_to_its_baseline_with_its_parameter_file():
    files = ("--expect", STORED / "baseline.json", "--params-file", STORED / "parameters.yaml")
    shown = cli("replay", STORED / "bag", *files)
    assert shown.returncode == 0, shown.stderr
    assert "0 of 7 verdicts differ" in shown.stderr


@pytest.mark.parametrize("calibration", [None, STORED / "calibration.json"])
def test_its_adapters_and_a_taught_folder_keep_their_meaning(taught, tmp_path, calibration, caplog):
    clarifier = Clarifier(
        stock="table",
        require_plan=True,
        parser=taught,
        generator=released_adapter("0.2.0", "generator", tmp_path / "generator"),
        encoder=str(released_adapter("0.2.0", "ranker", tmp_path / "ranker")),
        bank=STORED.parent / "0.1.0/bank.csv",
        calibration=calibration,
        device="cpu",
    )
    verdict = clarifier.ask("Put the red block on the blue block.", TABLE, ["the left one"])
    assert [(edit.op, edit.id, edit.position) for edit in verdict.plan] == [
        ("remove", "a", (-0.15, 0.02, 0.025)),
        ("place", "a", (0.0, 0.12, 0.075)),
    ]
    assert sorted(entry.id for entry in verdict.ranking) == ["b_1", "b_2", "b_3"]
    assert f"iglu-clarifier teach {taught / 'lessons.jsonl'} --output FOLDER" in caplog.text


def test_its_calibration_works_with_todays_parser():
    clarifier = Clarifier(stock="table", calibration=STORED / "calibration.json", device="cpu")
    assert clarifier.ask("Put the red block on the blue block.", TABLE, ["the left one"]).plan


@pytest.mark.slow
def test_a_taught_folder_is_taught_again_from_its_own_lessons(taught, tmp_path):
    shown = cli("teach", taught / "lessons.jsonl", "--output", tmp_path / "renewed")
    assert shown.returncode == 0, shown.stderr
    renewed = Clarifier(parser=tmp_path / "renewed", device="cpu")
    verdict = renewed.ask("Bench the yellow.", Scene([Block(0, 0, 0, "yellow")]))
    assert edits(verdict.plan) == [("remove", 0, 0, 0, "yellow")]
