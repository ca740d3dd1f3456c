import signal
import subprocess

import pytest

from sim.test_console import console, started_by, survivors

pytestmark = pytest.mark.usefixtures("gazebo")


def test_piped_lines_are_carried_out_in_turn_on_the_start_scene(tmp_path):
    scene = tmp_path / "start.yaml"
    scene.write_text("blocks: [{x: 5, y: 5, z: 0, color: purple}]")
    with console(scene) as process:
        output = process.communicate("Put a block west of the purple block.\n\nYellow.\n", 180)[0]
    assert process.returncode == 0, output
    question, done = (line for line in output.splitlines() if line.startswith("robot: "))
    assert "colour" in question
    assert done == "robot: Done."
    assert ". . . . . . . . . Y P" in output


def test_a_signal_to_the_console_alone_ends_everything_in_mid_build():
    with console() as process:
        children = started_by(process)
        print("Stack six blue blocks on the red block.\nThe eastern one.", file=process.stdin)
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
