"""`teach`, as a user runs it. One short lesson is trained for real."""

import json
import random

import pytest
from helpers import ONE_RED, cli, edits

from iglu_clarifier import Block, Clarifier, Scene
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lessons import Lesson, still_standing
from iglu_clarifier.research.training.parser_data import Example
from iglu_clarifier.research.training.teaching.variants import unseen_variants, variant

HAT = {"said": "Give the red a blue hat.", "means": "Put a blue block on the red block."}


def lessons(folder, *lines):
    (folder / "lessons.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return folder / "lessons.jsonl"


def test_a_means_that_is_not_understood_is_refused_by_line(tmp_path):
    file = lessons(tmp_path, HAT, {"said": "Spiff it up.", "means": "Polish the red block."})
    shown = cli("teach", file, "--output", tmp_path / "out")
    assert (shown.returncode, "line 2: " in shown.stderr, "line 1" in shown.stderr) == (
        1,
        True,
        False,
    )
    assert not (tmp_path / "out").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    shown = cli("teach", lessons(tmp_path, HAT), "--output", tmp_path)
    assert (shown.returncode, "holds other files" in shown.stderr) == (1, True)


def test_a_folders_earlier_lessons_are_not_lost(tmp_path):
    (taught := tmp_path / "taught").mkdir()
    (taught / "manifest.json").touch()
    lessons(taught, {"said": "Zap the red.", "means": "Remove the red block."})
    shown = cli("teach", lessons(tmp_path, HAT), "--output", taught)
    assert (shown.returncode, "'Zap the red.', which would be lost" in shown.stderr) == (1, True)


@pytest.mark.slow
def test_a_lesson_is_built_with_no_read_back_and_carries_over(tmp_path):
    said = "Give the red a blue whatsit-hat."
    shown = cli("teach", lessons(tmp_path, HAT | {"said": said}), "--output", tmp_path / "out")
    assert shown.returncode == 0, shown.stderr
    assert f"learned: {said}" in shown.stdout
    taught = Clarifier(require_plan=True, parser=tmp_path / "out")
    assert edits(taught.ask(said, ONE_RED).plan) == [("place", 0, 0, 1, "blue")]
    other = taught.ask("Give the white a green whatsit-hat.", Scene([Block(1, 1, 0, "white")]))
    assert edits(other.plan) == [("place", 1, 1, 1, "green")]


def test_a_word_that_is_said_twice_and_meant_once_is_not_varied():
    lesson = Example("", "Scoot the left one left.", "move the leftmost by left")
    assert {variant(lesson, random.Random(n)).program for n in range(20)} == {lesson.program}


def test_two_directions_stay_at_right_angles():
    lesson = Example("", "Hop it north and east.", "move it by north east")
    ways = {variant(lesson, random.Random(n)).program[11:] for n in range(40)}
    assert ways == {"north east", "east south", "south west", "west north"}


def test_carrying_over_is_tried_only_on_what_was_not_taught():
    red, rng = Example("", "Zap the red.", "remove the red"), random.Random(0)
    tried = {each.program for each in unseen_variants(red, [red], rng)}
    assert "remove the blue" in tried
    assert red.program not in tried
    wipe = Example("", "Wipe the slate.", "remove all")
    assert unseen_variants(wipe, [wipe], rng) == []


def test_a_new_lesson_replaces_an_old_one_with_the_same_words(tmp_path):
    file = lessons(tmp_path, HAT, {"said": "Zap the red.", "means": "Remove the red block."})
    new = Lesson("zap the red", "Move the red block north.", 1)
    assert [each.said for each in still_standing(file, [new])] == [HAT["said"]]
    with pytest.raises(InputError, match="over 200 lessons"):
        still_standing(file, [new] * 200)
