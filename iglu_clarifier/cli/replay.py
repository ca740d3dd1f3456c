"""`iglu-clarifier replay`."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from iglu_clarifier.cli.common import node_parameters
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.lines import verdict_fields
from iglu_clarifier.formats.logs.file import LogFile
from iglu_clarifier.formats.logs.reader import read_logs
from iglu_clarifier.formats.parameter_file import read_warnings
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.replay import baseline
from iglu_clarifier.replay.bag import Bag
from iglu_clarifier.replay.log_player import play_log
from iglu_clarifier.replay.player import Player, Replayed
from iglu_clarifier.replay.salvage import Topic
from iglu_clarifier.replay.topics import MESSAGE_TYPES, Choice, choose_topics
from iglu_clarifier.settings import NODES, Settings
from iglu_clarifier.supervisor.inputs import dialogue_options

_MAX_WARNINGS = 10
_FROM_IMAGES = "the images"


def run(arguments: Namespace) -> int:
    if arguments.junit and not arguments.expect:
        raise InputError("--junit reports the comparison with a baseline, so it needs --expect")
    for output in filter(None, (arguments.save, arguments.junit)):
        baseline.check_writable(output)
    expected = baseline.read_baseline(arguments.expect) if arguments.expect else None
    values = {node: _values(node, arguments) for node in NODES}
    for warning in read_warnings(arguments.params_file, arguments.namespace):
        _tell(f"warning: {warning}")
    options = dialogue_options(values["clarifier"])
    if arguments.log:
        LogFile(arguments.log)  # Refuses a bad path before the models load.
    settings = Settings.of(values["ranker"] | values["generator"] | values["clarifier"])

    def load() -> Pipeline:
        check_calibration(options.calibration, settings)
        return Pipeline.load(settings, ranks=options.rank != "never")

    play = _from_log if arguments.bag.suffix.lower() in (".jsonl", ".log") else _from_bag
    entries, failed, warned = [], False, set[str]()
    for number, replayed in enumerate(play(arguments, values["clarifier"], options, load), 1):
        print(json.dumps(_line(number, replayed)), flush=True)
        _warn_of_left_out(replayed, warned)
        failed |= replayed.report.error is not None
        if arguments.save or arguments.expect:
            entries.append(baseline.Entry.of(replayed.report))
    if arguments.save:
        baseline.save_baseline(arguments.save, entries)
    if expected is None:
        return int(failed)
    return _report(baseline.compare(expected, entries), arguments.bag, arguments.junit)


def _from_log(
    arguments: Namespace, _: dict[str, Any], options: Options, load: Callable[[], Pipeline]
) -> Iterator[Replayed]:
    if arguments.log:
        raise InputError("that is a log already; drop --log")
    return play_log(read_logs([arguments.bag], scenes=True), options, load().reply)


def _from_bag(
    arguments: Namespace, values: dict[str, Any], options: Options, load: Callable[[], Pipeline]
) -> Iterator[Replayed]:
    with Bag(arguments.bag) as bag:
        images, topics = _images(bag, values, arguments), dict(bag.topics)
        if images:
            topics[_FROM_IMAGES] = Topic(_FROM_IMAGES, MESSAGE_TYPES["camera"], "")
            arguments.blocks = _FROM_IMAGES
            values = values | {"grid.frame_id": images.frame_id}
        choice, has_commands = _choice(bag, topics, values, arguments), False
        if bag.skipped:
            _tell(f"warning: it starts late, since {', '.join(bag.skipped)} is missing")
        _tell(f"blocks from {choice.blocks.name}; commands from {', '.join(choice.speech)}")
        for replayed in Player(choice, values, options, load().reply, images).play(bag):
            has_commands = True
            yield replayed
        if bag.damage and not has_commands:
            raise InputError(f"no command could be read: {bag.damage}")
        if not has_commands:
            _tell("warning: the bag holds no command")
        if bag.damage:
            _tell(f"warning: the bag was read only as far as it goes: {bag.damage}")


def _images(bag: Bag, values: dict[str, Any], arguments: Namespace) -> Any:
    """With the camera node's settings, a bag's images go before the objects that it found then."""
    has_images = any(topic.type == "sensor_msgs/msg/Image" for topic in bag.topics.values())
    if values["blocks.type"].strip().lower() != "camera" or arguments.blocks or not has_images:
        return None
    from iglu_clarifier.replay.images import ImageReader  # It needs the camera's libraries.

    return ImageReader(node_parameters(arguments, "camera"), bag.topics, arguments.namespace)


def _choice(
    bag: Bag, topics: dict[str, Topic], values: dict[str, Any], arguments: Namespace
) -> Choice:
    named = (arguments.blocks, arguments.speech, arguments.namespace)
    try:
        return choose_topics(topics, values, *named)
    except InputError:
        if bag.damage:
            _tell(f"warning: the bag ends early: {bag.damage}")
        raise


def _warn_of_left_out(replayed: Replayed, warned: set[str]) -> None:
    for reason in replayed.report.view.rejected if replayed.report.view else ():
        if reason not in warned and len(warned) < _MAX_WARNINGS:
            warned.add(reason)
            _tell(f"warning: left out of the scene: {reason}")


def _values(node: str, arguments: Namespace) -> dict[str, Any]:
    """A flag overrides the parameter of its name."""
    values = node_parameters(arguments, node)
    if "log" in values:
        values["log"] = ""  # The robot's own log must not gain turns that it never had.
    flags = vars(arguments)
    return values | {name: flags[name] for name in values if flags.get(name) is not None}


def _line(number: int, replayed: Replayed) -> dict[str, Any]:
    report = replayed.report
    result = report.error or (report.turn.verdict if report.turn else None)
    assert result is not None
    heard = {"time": round(replayed.time, 3), "command": report.utterance.text}
    return verdict_fields(str(number), result) | heard


def _report(comparisons: Sequence[baseline.Comparison], bag: Path, junit: Path | None) -> int:
    different = [each for each in comparisons if each.differences]
    for each in different:
        print(each.title, *each.differences, sep="\n    ", file=sys.stderr)
    _tell(f"{len(different)} of {len(comparisons)} verdicts differ from the baseline")
    if junit:
        baseline.save_junit(junit, bag.resolve().name, comparisons)
    return int(bool(different))


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
