"""`iglu-clarifier replay`, with the shipped weights."""

import json
import math
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from endpoint import MEANT, OBSCURE
from helpers import ONE_RED, ROOT, TWO_REDS, cli
from perception.samples import detection, detections, transform
from rosbags.typesys import get_types_from_msg

from iglu_clarifier.cli.main import main
from iglu_clarifier.demo.bag import TYPES, conversation, header, message
from iglu_clarifier.faults import Fault
from replay.bags import FOXY, frames, red_markers, said, write, write_as_foxy

REMOVE = "Remove the red block."
REMOVED = [{"op": "remove", "x": 0, "y": 0, "z": 0, "color": "red"}]


@pytest.fixture
def replay(tmp_path, capsys):
    def run(events, *flags):
        bag = write(tmp_path / f"bag{len(list(tmp_path.iterdir()))}", events)
        status = main(["replay", str(bag), "--device", "cpu", *map(str, flags)])
        output = capsys.readouterr()
        return status, [json.loads(line) for line in output.out.splitlines()], output.err

    return run


def test_the_generated_bag_meets_the_stored_baseline_with_no_ros(tmp_path):
    bag, baseline = tmp_path / "bag", ROOT / "test/release/stored/0.1.0/baseline.json"
    subprocess.run([sys.executable, "-m", "iglu_clarifier.demo.bag", bag], check=True)
    code = (
        "import sys; sys.modules['rclpy'] = sys.modules['std_msgs'] = None;"
        "from iglu_clarifier.cli.main import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", code, "replay", bag, "--expect", baseline]
    first = subprocess.check_output(command, text=True)
    decisions = [json.loads(line)["decision"] for line in first.splitlines()]
    assert decisions == ["execute", "ignore", "ask", "execute", "ask", "ignore"]
    assert cli("replay", bag).stdout == first


def test_a_difference_from_the_baseline_is_shown_and_fails(replay, tmp_path):
    saved, junit, odd = tmp_path / "saved.json", tmp_path / "junit.xml", "<b>&\x01"
    assert replay([*frames(ONE_RED, 10, 3), said(REMOVE, 11)], "--save", saved)[0] == 0
    events = [*frames(TWO_REDS, 10, 3), said(odd, 10.5), said(REMOVE, 11)]
    status, _, errors = replay(events, "--expect", saved, "--junit", junit)
    assert status == 1
    assert "decision: expected execute\n              but got  ask" in errors
    assert "plan: expected remove red at (0, 0, 0)" in errors
    cases = ElementTree.parse(junit).findall(".//testcase[failure]")
    assert [case.get("name") for case in cases] == ["1: <b>&\\x01", f"2: {REMOVE}"]


@pytest.mark.parametrize(("changed", "status"), [("question", 0), ("category", 1)])
def test_a_question_may_be_worded_differently_but_not_be_another(replay, tmp_path, changed, status):
    saved, events = tmp_path / "saved.json", [*frames(TWO_REDS, 10, 3), said(REMOVE, 11)]
    replay(events, "--save", saved)
    baseline = json.loads(saved.read_text())
    assert baseline["verdicts"][0]["question"].endswith("?")
    baseline["verdicts"][0][changed] = "color"
    saved.write_text(json.dumps(baseline))
    assert replay(events, "--expect", saved)[0] == status


def test_a_baseline_from_a_later_release_is_refused(replay, tmp_path):
    (saved := tmp_path / "saved.json").write_text('{"format_version": 2, "verdicts": []}')
    assert "upgrade iglu_clarifier" in replay(conversation(), "--expect", saved)[2]


def test_a_truncated_bag_says_so(tmp_path):
    (path,) = write(tmp_path / "bag", conversation()).glob("*.mcap")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = cli("replay", path)
    assert 0 < len(result.stdout.splitlines()) < 6
    assert "truncated" in result.stderr


def test_a_bag_without_the_topics_gets_a_list_of_what_it_has(replay):
    status, _, errors = replay([said(REMOVE, 1, "/chatter")])
    assert status == 1
    assert "no topic holds block poses. The bag has: /chatter (std_msgs/msg/String)" in errors


def test_topics_are_found_by_type_and_chosen_where_two_fit(replay):
    events = [
        *frames(ONE_RED, 10, 2, "/cam/cubes"),
        said(REMOVE, 11, "/asr"),
        said("Hi", 11, "/say"),
    ]
    assert replay(events)[1][0]["plan"] == REMOVED
    events.append(said("ok", 11, "/status"))
    assert "/asr and /status may hold commands; choose with --speech" in replay(events)[2]
    assert len(replay(events, "--speech", "asr")[1]) == 1


def test_detections_in_a_moving_cameras_frame_are_placed_by_the_bags_transforms(replay, tmp_path):
    (parameters := tmp_path / "robot.yaml").write_text(
        "/**/clarifier: {ros__parameters: {blocks.classes: ['7=red']}}"
    )
    turned = (0.0, 0.0, math.sqrt(0.5), math.sqrt(0.5))
    events = [said(REMOVE, 11)]
    for time in (10 + n / 10 for n in range(20)):
        seen = detection("7", box=(0.0, time, -0.975))
        events += [
            ("/tf", time, transform("world", "arm", (time, 0.0, 0.0), time=time)),
            ("/found", time + 0.01, detections(seen, time=time, frame_id="camera")),
        ]
    assert "frame 'camera'" in replay(events, "--params-file", parameters)[1][0]["error"]
    events.append(("/tf_static", 10, transform("arm", "camera", (0.0, 0.0, 1.0), turned)))
    assert replay(events, "--params-file", parameters)[1][0]["plan"] == REMOVED


def test_a_scene_ages_on_the_bags_clock(replay):
    status, lines, _ = replay([*frames(ONE_RED, 10, 1), said(REMOVE, 3610)])
    assert status == 1
    assert "stale: 3599.1 s old" in lines[0]["error"]


def test_a_recorded_simulation_runs_on_its_own_clock_and_a_reset_ends_the_dialogue(replay):
    events, wall = [], 1.7e9
    for start, text in ((wall, REMOVE), (wall + 2, "The eastern one.")):
        for topic, time, blocks in frames(TWO_REDS, 5, 2):
            tick = message("rosgraph_msgs/Clock", header(time).stamp)
            events += [("/clock", start + time, tick), (topic, start + time + 0.01, blocks)]
        events.append(said(text, start + 6.05))
    assert [line["decision"] for line in replay(events)[1]] == ["ask", "ignore"]


def recorded_build(start, end, status, llm=()):
    for name in ("Advice", "Cell", "Edit", "Exchange", "RankedQuestion", "Verdict", "Outcome"):
        definition = (ROOT / f"msg/{name}.msg").read_text()
        TYPES.register(get_types_from_msg(definition, f"iglu_clarifier/msg/{name}"))
    fields = ("", REMOVE, "", [], "", "", 0.0, "", [], "", True, [], True, 0, "", 0.0, 0.0, 0.0)
    fields += ([], [], "", "", [], "", False, "")
    fields += ([message("iglu_clarifier/Advice", *each, "", 0.0) for each in llm],)
    return [
        said(llm[0][0] if llm else REMOVE, start),
        ("/verdict", start + 0.2, message("iglu_clarifier/Verdict", header(start), *fields)),
        ("/outcome", end, message("iglu_clarifier/Outcome", header(end), "", status, "")),
    ]


def test_a_language_models_replies_come_from_the_bag(replay):
    events = [*frames(ONE_RED, 10, 6), *recorded_build(11, 12, "succeeded", [(OBSCURE, MEANT)])]
    (line,) = replay(events)[1]
    assert (line["program"], line["decision"]) == (MEANT, "ask")


def test_a_command_that_was_stopped_while_a_language_model_read_it_is_stopped_again(replay):
    _, (topic, _, verdict), outcome = recorded_build(14, 15, "succeeded")
    stopped = replace(verdict, utterance=OBSCURE, goal_sent=False, error_code=Fault.CANCELLED)
    events = [*frames(ONE_RED, 10, 6), said(OBSCURE, 11), said("Stop!", 13.9), (topic, 14, stopped)]
    first, _ = replay([*events, outcome])[1]
    assert (first["decision"], first["error"]) == ("error", "it was stopped before it began")


def test_a_build_ends_as_the_recorded_one_did(replay):
    events = [*frames(ONE_RED, 10, 6), *recorded_build(11, 15, "failed")]
    _, second = replay([*events, said("Put a blue block in the centre.", 13)])[1]
    assert (second["time"], second["error"]) == (5, "the build before it did not succeed")


def test_a_goal_that_comes_after_the_recorded_one_has_ended_does_not_wait_for_it(replay):
    events = [*frames(ONE_RED, 10, 12), *recorded_build(11, 11.5, "succeeded"), said(REMOVE, 16)]
    _, second = replay(events, "--params-file", ROOT / "config/speech/string.yaml")[1]
    assert (second["decision"], round(second["time"])) == ("execute", 8)


def test_other_topics_are_not_decoded(tmp_path):
    events = [*frames(ONE_RED, 10, 2), said(REMOVE, 11), said("PIXELS", 10.5, "/camera/image")]
    (path,) = write(tmp_path / "bag", events, "SQLITE3").glob("*.db3")
    path.write_bytes(path.read_bytes().replace(b"\x07\0\0\0PIXELS", b"\xff" * 10))
    assert json.loads(cli("replay", path).stdout)["plan"] == REMOVED
    assert "no valid" in cli("replay", path, "--speech", "/camera/image").stderr


def test_a_namespace_chooses_between_two_robots(replay):
    events = [*frames(TWO_REDS, 10, 2, "/a/blocks"), said("Hello.", 11, "/a/command")]
    events += [*frames(ONE_RED, 10, 2, "/b/blocks"), said(REMOVE, 11, "/b/command")]
    assert [line["plan"] for line in replay(events, "--namespace", "b")[1]] == [REMOVED]


def test_what_is_left_out_of_the_scene_is_named(replay):
    times = (10 + n / 10 for n in range(20))
    events = [("/found", time, detections(detection("5"), time=time)) for time in times]
    assert "the class '5' has no colour" in replay([*events, said(REMOVE, 11)])[2]


def test_a_folder_is_refused_as_a_baseline_before_the_bag_is_played(replay, tmp_path):
    status, lines, errors = replay(conversation(), "--save", tmp_path)
    assert (status, lines) == (1, [])
    assert "it is a folder" in errors


def test_a_detectors_markers_are_found_and_the_clarifiers_own_are_not(replay):
    command, own = said(REMOVE, 11), red_markers("/markers", 10, 2)
    detected = red_markers("/detector/markers", 10, 2)
    for events in ([*detected, command], [*own, *detected, command]):
        _, (line,), errors = replay(events)
        assert line["plan"] == REMOVED
        assert "blocks from /detector/markers" in errors
    assert "blocks from /cubes" in replay([*frames(ONE_RED, 10, 2, "/cubes"), *own, command])[2]
    assert "no topic holds block poses" in replay([*own, *recorded_build(11, 12, "failed")])[2]


def test_a_foxy_bag_of_markers_is_read_and_an_unknown_layout_fails_by_name(tmp_path, capsys):
    events = [*red_markers("/cubes", 10, 2, FOXY), said(REMOVE, 11)]
    path, saved = write_as_foxy(tmp_path / "foxy.db3", events), tmp_path / "saved.json"
    assert main(["replay", str(path)]) == 0
    assert json.loads(capsys.readouterr().out)["plan"] == REMOVED

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE messages SET data = substr(data, 1, 60) WHERE topic_id = 1")
    assert main(["replay", str(path), "--save", str(saved)]) == 1
    assert "/cubes is no valid visualization_msgs/msg/MarkerArray" in capsys.readouterr().err
    assert not saved.exists()
