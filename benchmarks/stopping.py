"""How soon a call to stop cancels, and a spoken command starts. Use an idle machine."""

from __future__ import annotations

import random
import signal
import statistics
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import cycle, islice, product
from pathlib import Path

import rclpy
from rclpy.serialization import serialize_message

from benchmarks.measure import table
from benchmarks.soak.arm import HELD_COLOR
from benchmarks.soak.bench import Bench, ready_bench
from iglu_clarifier import msg
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.harness.processes import isolate
from iglu_clarifier.nodes.messages import grid_pose
from iglu_clarifier.scene.frame import GridFrame

# Model-written.
CALLS = (
    "Stop!|Halt.|Freeze!|Abort, abort.|not now stop|Please stop moving.|Okay robot stop it now|"
    "I think you should stop before it falls.|Hold on|Hang on!|Hold it right there.|Wait!|"
    "Whoa, wait for me.|wait wait wait|Just a second.|One moment, please.|Pause.|Cancel that.|"
    "No!|no no no|No, on the yellow one.|Don't!|Don't move.|Not there!|That's wrong.|Careful!|"
    "Watch out!|That's enough.|Ow, my hand!|Never mind."
).split("|")
_WHOLE_COMMANDS = (
    "Put a yellow block on the green block.",
    "Stack three blue blocks on the green block.",
    "Place an orange block east of the green block.",
)
_SPEECH = Path(__file__).parents[1] / "config/speech/string.yaml"
_BLOCKS, _SIDE, _FRAMES_A_SECOND = 9000, 31, 10
# Tracking so many blocks is slow, and no wait of the command's is being measured.
_LARGE = {"grid.size": [_SIDE, _SIDE, 12], "max_scene_age": 60.0, "settle_timeout": 60.0}
_LARGE |= {"accept_timeout": 60.0, "model_timeout": 60.0}


def stop_delays(bench: Bench, calls: Sequence[str]) -> list[float]:
    """Milliseconds from publishing each call to the cancel at the server."""
    person, generator = bench.person, bench.processes["generator"].process
    delays, chance = [], random.Random(0)
    for call in calls:
        goals = len(bench.arm_log("goal"))
        running = person.clarify(f"Put a {HELD_COLOR} block on the green block.", execute=True)
        if not running.goal_sent:
            raise RuntimeError(f"nothing to stop: {running.error_msg or running.question}")
        bench.wait_for_arm("goal", goals)
        cancels = len(bench.arm_log("cancel"))
        generator.send_signal(signal.SIGSTOP)
        try:
            person.pause(0.2 + chance.random() / 2)  # So that calls meet every part of a frame.
            sent = time.monotonic()
            person.utter(call)
            delays.append(1000 * (float(bench.wait_for_arm("cancel", cancels)) - sent))
        finally:
            generator.send_signal(signal.SIGCONT)
        person.outcome_of(running)
        person.say("Stop.")  # It drops a correction, which would be built next.
    return delays


def start_delays(bench: Bench, count: int) -> list[float]:
    """Milliseconds from publishing each whole command to its goal at the server."""
    delays = []
    for command in islice(cycle(_WHOLE_COMMANDS), count):
        bench.person.pause(2.0)  # The sentence before it must have ended.
        starts, sent = len(bench.arm_log("start")), time.monotonic()
        bench.person.utter(command)
        delays.append(1000 * (float(bench.wait_for_arm("start", starts)) - sent))
    return delays


def flood_with_blocks(bench: Bench) -> None:
    """Red blocks in layers and a green one on top, serialised once."""
    span, frame = range(-(_SIDE // 2), _SIDE // 2 + 1), GridFrame()
    message = msg.BlockArray()
    message.header.frame_id = frame.frame_id
    for n, (z, x, y) in enumerate(islice(product(range(_SIDE), span, span), _BLOCKS)):
        color = "green" if n == _BLOCKS - 1 else "red"
        message.blocks.append(
            msg.Block(id=f"b{n}", color=color, pose=grid_pose(frame, frame.center_of((x, y, z))))
        )
    data, publisher = (
        serialize_message(message),
        bench.person.create_publisher(msg.BlockArray, "blocks", 1),
    )
    bench.camera.scene = None
    bench.person.create_timer(1 / _FRAMES_A_SECOND, lambda: publisher.publish(data))
    scenes = bench.person.scenes
    bench.person.wait_for("the large scene", lambda: len(scenes[-1].blocks) == _BLOCKS)


def _row(name: str, delays: Sequence[float]) -> tuple[object, ...]:
    return name, len(delays), f"{statistics.median(delays):.0f}", f"{max(delays):.0f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=len(CALLS), help="trials of each kind")
    count = parser.parse_args().count
    calls = list(islice(cycle(CALLS), count))
    spoken = {
        k: v for k, v in read_parameters(_SPEECH, "clarifier").items() if k.startswith("speech.")
    }
    isolate()
    rclpy.init()
    try:
        with ready_bench(spoken) as bench:
            rows = [_row("a whole command to its goal", start_delays(bench, count))]
            rows.append(_row("a call to its cancel, generator frozen", stop_delays(bench, calls)))
        with ready_bench(spoken | _LARGE) as bench:
            flood_with_blocks(bench)
            rows.append(_row(f"the same, under {_BLOCKS} blocks", stop_delays(bench, calls)))
    finally:
        rclpy.try_shutdown()
    table("From a final transcript to the arm", ("from", "trials", "median, ms", "worst, ms"), rows)


if __name__ == "__main__":
    main()
