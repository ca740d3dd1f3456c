"""`replay --log`."""

from helpers import ONE_RED

from iglu_clarifier.cli.main import main
from iglu_clarifier.formats.logs import file
from iglu_clarifier.formats.logs.reader import read_logs
from replay.bags import frames, said, write
from replay.test_replay import REMOVE, recorded_build

NEXT = "Put a blue block in the corner."


def test_a_bag_is_logged_on_its_own_clock_and_only_where_the_flag_says(tmp_path):
    events = [*frames(ONE_RED, 10, 6), *recorded_build(11, 15, "failed"), said(NEXT, 13)]
    parameters = tmp_path / "parameters.yaml"
    parameters.write_text(f"/**/clarifier: {{ros__parameters: {{log: {tmp_path}/live}}}}")
    replay = ["replay", str(write(tmp_path / "bag", events)), f"--params-file={parameters}"]
    main(replay)
    main([*replay, f"--log={tmp_path}/replayed"])
    file._finish_all()
    assert not (tmp_path / "live").exists()
    (turns,) = read_logs([tmp_path / "replayed"], scenes=True)
    assert [(turn.time, turn.seconds, turn.words, turn.outcome) for turn in turns] == [
        (11, 0, REMOVE, "failed"),
        (13, 2, NEXT, "error"),
    ]
    assert [block.color for block in turns[0].scene.blocks] == ["red"]
