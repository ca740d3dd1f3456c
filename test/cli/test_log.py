"""`log`, in the library and on the command line, with the shipped weights."""

import json

import pytest
from helpers import ONE_RED, TWO_REDS, batch_line

from iglu_clarifier import Clarifier, ClarifierError
from iglu_clarifier.cli.main import main
from iglu_clarifier.formats.logs import file
from iglu_clarifier.formats.logs.reader import read_logs

ON_RED = "Put a blue block on the red block."


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def run(log, clarifier, monkeypatch):
    """Runs a command with `--log`, on the models that are already loaded."""
    monkeypatch.setattr(
        "iglu_clarifier.clarifier.Pipeline.load", lambda *_, **__: clarifier._pipeline
    )

    def command(*arguments):
        main([*map(str, arguments), "--log", str(log)])
        file._finish_all()
        return read_logs([log], scenes=True)

    return command


def test_ask_logs_the_command_and_each_answer(run, tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(json.loads(batch_line("", TWO_REDS))["blocks"]))
    scene = ("--scene", tmp_path / "scene.json")
    ((asked, built),) = run("ask", ON_RED, *scene, "--answer", "the eastern one")
    assert (asked.words, asked.outcome, asked.scene) == (ON_RED, "asked", TWO_REDS)
    assert "two red blocks" in asked.question
    assert (built.answer, built.outcome, built.correction) == ("the eastern one", "planned", False)
    assert [edit.cell for edit in built.plan] == [(2, 1, 1)]


def test_each_line_of_a_batch_is_a_conversation(run, tmp_path):
    lines = [batch_line(ON_RED, ONE_RED), batch_line(ON_RED, ONE_RED, answers=["x"] * 21)]
    (tmp_path / "batch").write_text("\n".join(lines))
    (built,), (refused,) = run("batch", tmp_path / "batch")
    assert built.program == "place 1 blue above the red"
    assert (refused.outcome, refused.error) == ("error", "there are 21 answers; the limit is 20")


def test_chat_logs_each_turn_with_the_scene_as_it_then_was(run, monkeypatch, tmp_path):
    said = ["Put a blue block in the center.", "no, yellow", "x" * 1001, "stop"]
    (tmp_path / "typed").write_text("\n".join(said))
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        (turns,) = run("chat")
    assert [turn.outcome for turn in turns] == ["planned", "planned", "error", "stopped"]
    assert [turn.correction for turn in turns] == [False, True, False, False]
    assert [[b.color for b in turn.scene.blocks] for turn in turns[:3]] == [
        [],
        ["blue"],
        ["yellow"],
    ]
    assert 0 < turns[0].seconds < turns[-1].time - turns[0].time + 0.002


def test_a_bad_path_is_refused_before_the_models_load(tmp_path):
    with pytest.raises(ClarifierError, match="cannot write the log"):
        Clarifier(log=tmp_path / "absent/log", parser=tmp_path / "no such parser")
