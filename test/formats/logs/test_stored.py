"""A log of format version 1 opens whole in every release. Never write version_1.jsonl again."""

import json
from pathlib import Path

from helpers import ONE_RED

from formats.logs.samples import PLAN
from iglu_clarifier import Edit
from iglu_clarifier.formats.logs.entries import LoggedTurn, line_of
from iglu_clarifier.formats.logs.reader import read_logs

STORED = Path(__file__).with_name("version_1.jsonl")


def test_its_turns_keep_their_meaning():
    (read_back, built, corrected), (removed, replied, failed) = read_logs([STORED], scenes=True)
    assert read_back == LoggedTurn(
        "c1",
        1,
        1_800_000_000.0,
        "Give the red a blue hat.",
        "read back",
        seconds=0.5,
        program="place 1 blue above the red",
        unaccounted=("hat",),
        category="other",
        question="I will put one blue block on it. Shall I?",
        choices=("yes", "no"),
        summary="I will put one blue block on it.",
        proposal=PLAN,
        scene=ONE_RED,
    )
    assert (built.answer, built.plan, built.outcome) == ("yes", PLAN, "failed")
    assert (built.verdict_id, corrected.correction) == ("5f2c", True)
    pose = {"id": "a", "shape": "cylinder", "position": (0.1, -0.03, 0.02), "yaw": 0.4}
    assert removed.plan == (Edit("remove", 3, -1, 0, "teal", **pose),)
    assert (removed.scene.cell_size, removed.scene.blocks[0].size) == (0.04, (0.04,) * 3)
    assert (replied.reply, failed.error) == ("There is one.", "there is no scene")


def test_a_line_is_still_written_with_each_key_that_it_had():
    stored = json.loads(STORED.read_text().splitlines()[0])
    written = json.loads(line_of(read_logs([STORED], scenes=True)[0][0]))
    assert {key: written[key] for key in stored} == stored
