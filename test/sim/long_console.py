import signal
import subprocess

import pytest

from sim.test_terminal import console, started_by, survivors

pytestmark = pytest.mark.usefixtures("gazebo")


def test_piped_lines_are_carried_out_in_turn_on_the_start_scene(tmp_path):
    scene = tmp_path / "start.yaml"
    scene.write_text("blocks: [{x: 5, y: 5, z: 0, color: purple}]")
    with console(scene) as process:
        # The last line is for a read-back, and builds nothing if there is none.
        lines = "Put a block west of the purple block.\n\nYellow.\nYes.\n"
        output = process.communicate(lines, 180)[0]
    assert process.returncode == 0, output
    question, *others = (line for line in output.splitlines() if line.startswith("robot: "))
    assert "?" in question
    assert others.count("robot: Done.") == 1
    assert ". . . . . . . . . Y P" in output


def test_a_signal_to_the_console_alone_ends_everything_in_mid_build():
    with console() as process:
        children = started_by(process)
        print("Stack six blue blocks on the red block.\nThe eastern one.\nYes.", file=process.stdin)
        process.stdin.flush()
        assert process.stdout.readline().startswith("robot: ")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(2)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 130
        assert not survivors(children)


def test_if_gazebo_dies_the_console_says_so_and_ends():
    with console() as process:
        children = started_by(process)
        next(child for child in children if "gz sim" in " ".join(child.cmdline())).kill()
        assert process.wait(60) == 1
        assert "Gazebo ended" in process.stdout.read()
        assert not survivors(children)


def test_a_table_is_drawn_with_a_block_in_its_bowl(tmp_path):
    scene = tmp_path / "start.yaml"
    scene.write_text(
        "blocks: [{color: white, shape: bowl, position: [0, 0, 0.025]},"
        " {color: pink, position: [0, 0, 0.03]}]"
    )
    with console(scene, "--stock", "table") as process:
        output = process.communicate("", 180)[0]
    assert process.returncode == 0, output
    assert ". . . . . p . . . . ." in output


def test_a_script_waits_until_the_camera_has_seen_the_build():
    with console("--stock", "table") as process:
        output = process.communicate("Put the pink block in the bowl.\n", 300)[0]
    assert output.splitlines()[-1] == "robot: Done.", output
