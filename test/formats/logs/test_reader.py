import json
import logging

import pytest

from formats.logs.samples import ON_RED, START, asks, builds, conversation, reads_back, write
from iglu_clarifier import Block, ClarifierError, Edit, Scene
from iglu_clarifier.formats.logs import reader
from iglu_clarifier.formats.logs.reader import read_logs
from iglu_clarifier.scene.vocabulary import SiteName

THREE = (("Put a block on it.", asks()), ("blue", builds(continued=True)), (ON_RED, builds()))


@pytest.fixture
def warnings(caplog, monkeypatch):
    """The command line, which other tests run, keeps the package's records to itself."""
    monkeypatch.setattr(logging.getLogger("iglu_clarifier"), "propagate", True)
    monkeypatch.setattr(logging.getLogger("iglu_clarifier"), "handlers", [])
    return caplog


def test_what_was_written_is_read_back_whole_without_the_sites_vocabulary(tmp_path):
    mug = Block.at((0.1, 0.0, 0.02), SiteName("teal"), shape=SiteName("mug"), id=7, yaw=0.4)
    words = 'Mets ça "là"\n\u2028\ufffd\ud800\x1b[2J 🧱'
    entries = conversation(
        (words, reads_back(unaccounted=("ça",), summary="I will.")),
        ("yes", builds(plan=(Edit.of("remove", mug),), continued=True)),
        scene=Scene([mug], (5, 5, 3), 0.04),
    )
    path = write(tmp_path / "log", entries)
    assert path.read_bytes().isascii()
    assert read_logs([path], scenes=True) == [entries]


def test_conversations_are_sorted_out_across_files_and_a_repeated_line_counts_once(tmp_path):
    first, second = conversation(*THREE, "failed"), conversation(*THREE, start=START + 1)
    old = write(tmp_path / "old", first[:1], second[:2], first[1:3])
    new = write(tmp_path / "new", second[2:], first[3:])
    found = read_logs([new, old, old], scenes=True)
    assert [turn.outcome for turn in found[0]] == ["asked", "planned", "failed"]
    assert found[1:] == [second]


def test_a_log_that_is_cut_anywhere_gives_the_lines_before_the_cut(tmp_path):
    entries = conversation(*THREE[:2])
    data = write(tmp_path / "log", entries).read_bytes()
    for size in range(0, len(data), 7):
        (tmp_path / "log").write_bytes(data[:size])
        found = [turn for each in read_logs([tmp_path / "log"], scenes=True) for turn in each]
        assert found == entries[: data[: size + 1].count(b"\n")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": 3}, "words is missing or of the wrong type"),
        ({"time": 1e300}, "time and seconds must be"),
        ({"time": float("nan")}, "time is missing"),
        ({"kind": []}, "choose from turn, build_end"),
        ({"unaccounted": "hat"}, "unaccounted is missing"),
        ({"plan": [{"op": "throw"}]}, "op must be"),
        ({"plan": [{"op": "place"}]}, "a block's x"),
        ({"scene": {"blocks": [3]}}, "a block must be"),
    ],
)
def test_a_damaged_line_is_skipped_and_named(tmp_path, warnings, change, cause):
    path = write(tmp_path / "log", conversation(*THREE))
    lines = path.read_text().splitlines()
    lines[1] = json.dumps(json.loads(lines[1]) | change)
    path.write_text("\n".join(lines))
    assert [turn.turn for turn in read_logs([path], scenes=True)[0]] == [1, 3]
    assert "log, line 2: " in warnings.text and cause in warnings.text
    assert "missing from the middle of a conversation: 1" in warnings.text


def test_an_unknown_key_is_ignored_and_a_later_version_is_refused(tmp_path):
    path = write(tmp_path / "log", conversation(*THREE))
    path.write_text(path.read_text().replace('"kind"', '"mood": 1, "kind"'))
    assert len(read_logs([path])[0]) == 3
    path.write_text(path.read_text() + '{"format_version": 2}\n')
    with pytest.raises(ClarifierError, match=r"line 4: it has format version 2.*upgrade"):
        read_logs([path])


@pytest.mark.parametrize("text", ['{"command": "Go.", "blocks": []}\n', "a,b\n" * 1000])
def test_another_kind_of_file_is_refused(tmp_path, text):
    (tmp_path / "other").write_text(text)
    with pytest.raises(ClarifierError, match="other is not a log of dialogues; line 1: "):
        read_logs([tmp_path / "other"])


@pytest.mark.parametrize(
    ("limit", "scenes"), [("MAX_TURNS", False), ("MAX_TURNS_WITH_SCENES", True)]
)
def test_too_many_turns_are_refused(tmp_path, monkeypatch, limit, scenes):
    monkeypatch.setattr(reader, limit, 2)
    with pytest.raises(ClarifierError, match="limit of 2 turns"):
        read_logs([write(tmp_path / "log", conversation(*THREE))], scenes=scenes)
