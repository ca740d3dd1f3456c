"""The command line's arguments."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from pathlib import Path

from iglu_clarifier import __version__
from iglu_clarifier.settings import Group, Serving, Settings

_ADAPTERS = ("device", "threads", "generator", "parser")
_LLM = ("llm_url", "llm_model", "llm_timeout")


def argument_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="iglu-clarifier",
        description="Turns a block-building command into an exact plan, or into one question.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subcommands = parser.add_subparsers(dest="subcommand", required=True, metavar="COMMAND")
    for name, summary, add_arguments in (
        ("ask", "judge one command in a scene", _ask),
        ("chat", "build in a dialogue, in the terminal", _chat),
        ("console", "build in a dialogue, on a page with the table in 3D", _console),
        ("batch", "judge each line of a JSON Lines file", _batch),
        ("report", "sum up logs of dialogues, as a study would", _report),
        ("download", "fetch and prepare the models, to work offline", _download),
        ("teach", "teach the robot your people's own words", _teach),
        ("train", "train an adapter, or calibrate the decision", _train),
        ("evaluate", "measure both modes on IGLU, or the builds on your own commands", _evaluate),
        ("replay", "run the nodes' dialogue on a rosbag or a log, without ROS", _replay),
        ("detect", "find the objects in a depth camera's two images", _detect),
        (
            "calibrate",
            "measure where the camera and the arm stand, and how your blocks look",
            _calibrate,
        ),
        ("doctor", "check the installation and the running nodes", _doctor),
    ):
        add_arguments(subcommands.add_parser(name, help=summary, description=summary))
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def add_settings(parser: ArgumentParser, *names: str, group: type[Group] = Settings) -> None:
    """These settings as flags, or all of them. One that is not given is None."""
    specs = group.specs()
    for name in names or specs:
        spec, flag = specs[name], f"--{name.replace('_', '-')}"
        if isinstance(spec.default, bool):
            parser.add_argument(flag, action=BooleanOptionalAction, help=spec.description)
        else:
            parser.add_argument(
                flag,
                type=type(spec.default),
                choices=spec.choices or None,
                metavar=spec.metavar,
                help=spec.description + (f" Default: {spec.default}." if spec.default else ""),
            )


def _download(parser: ArgumentParser) -> None:
    add_settings(parser, "runtime")


def _scene(parser: ArgumentParser, default: str = "an empty grid") -> None:
    parser.add_argument(
        "--scene", metavar="FILE", help=f"YAML, JSON or an IGLU world file (default: {default})"
    )


def _ask(parser: ArgumentParser) -> None:
    parser.add_argument("command")
    _scene(parser)
    parser.add_argument(
        "--answer", action="append", default=[], metavar="TEXT", help="replies to the next question"
    )
    parser.add_argument("--json", action="store_true", help="print one line as `batch` does")
    add_settings(parser)


def _chat(parser: ArgumentParser) -> None:
    _scene(parser)
    add_settings(parser)


def _console(parser: ArgumentParser) -> None:
    _scene(parser, "a sample table")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    add_settings(parser, group=Serving)
    add_settings(parser)


def _batch(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- for standard input")
    add_settings(parser)


def _report(parser: ArgumentParser) -> None:
    parser.add_argument("logs", type=Path, nargs="+", metavar="LOG", help="what --log wrote")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each dialogue")
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help="write a page with each dialogue and its scene"
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        metavar="FILE",
        help="draft lessons for `teach` from the commands that people had to say again",
    )


def _node_parameters(parser: ArgumentParser) -> None:
    parser.add_argument("--params-file", metavar="YAML", help="the nodes' parameter file")
    for device in ("arm", "camera"):
        parser.add_argument(
            f"--{device}", metavar="PRESET", help=f"as the launch file's {device}:="
        )
    parser.add_argument("--namespace", default="", help="the nodes' namespace")


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "bag", type=Path, metavar="BAG", help="a folder, a .mcap or a .db3 file, or a .jsonl log"
    )
    parser.add_argument("--blocks", metavar="TOPIC", help="where the block poses are")
    parser.add_argument(
        "--speech", action="append", default=[], metavar="TOPIC", help="where the commands are"
    )
    parser.add_argument("--save", type=Path, metavar="FILE", help="write a baseline")
    parser.add_argument("--expect", type=Path, metavar="FILE", help="compare with a baseline")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="write the comparison as XML")
    _node_parameters(parser)
    add_settings(parser)


def _detect(parser: ArgumentParser) -> None:
    parser.add_argument("color", type=Path, metavar="COLOR.png")
    parser.add_argument("depth", type=Path, metavar="DEPTH.png", help="16-bit millimetres, aligned")
    parser.add_argument(
        "--camera-info", type=Path, required=True, metavar="FILE", help="ROS's calibration YAML"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, and not YAML")
    parser.add_argument("--draw", type=Path, metavar="FILE.png", help="draw what was found")
    _node_parameters(parser)


def _calibrate(parser: ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument(
        "--sheet", type=Path, metavar="FILE.pdf", help="first, make the sheet to print"
    )
    job.add_argument(
        "--output", type=Path, metavar="YAML", help="then measure, and write this file"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace that file")
    parser.add_argument(
        "--colors",
        nargs="*",
        metavar="NAME",
        help="those that you will show it (default: IGLU's six)",
    )
    _node_parameters(parser)


def _doctor(parser: ArgumentParser) -> None:
    _node_parameters(parser)
    parser.add_argument(
        "--wait", type=float, default=6.0, metavar="SECONDS", help="to watch the topics; 0 skips it"
    )
    parser.add_argument(
        "--try-device",
        choices=["cuda", "cpu"],
        help="instead, run a seeded BART there on each runtime, timed and compared with the CPU",
    )
    add_settings(parser, *_LLM)


def _teach(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help='JSON Lines of {"said": ..., "means": ...}')
    parser.add_argument(
        "--output",
        required=True,
        type=Path,
        metavar="FOLDER",
        help="give it as --parser afterwards",
    )
    parser.add_argument("--seed", type=int, default=0)
    add_settings(parser, "device", "threads", "parser", "vocabulary", "calibration")


def _train(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", required=True, type=Path, help="IGLU's folder, or your own JSON Lines"
    )
    parser.add_argument(
        "--task",
        choices=["generator", "parser", "accountant", "ranker", "calibration", "all"],
        default="generator",
    )
    parser.add_argument(
        "--output", type=Path, metavar="FOLDER", help="a run there is resumed (default: runs/TASK)"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace a finished run's result")
    parser.add_argument(
        "--outside",
        type=Path,
        metavar="FOLDER",
        help="other people's commands and non-commands, to learn from as well",
    )
    parser.add_argument(
        "--start-from", type=Path, metavar="FOLDER", help="an adapter to train on from"
    )
    parser.add_argument(
        "--folds",
        type=_positive,
        help="calibrate on all rows, by training this many generators that each leave some out",
    )
    parser.add_argument("--epochs", type=_positive)
    parser.add_argument("--learning-rate", type=float, help="lower it with --start-from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--max-steps", type=_positive, help="stop early, for a trial")
    parser.add_argument("--full", action="store_true", help="fine-tune every weight, not LoRA")
    parser.add_argument("--no-md", action="store_true", help="hide the scene from the generator")
    add_settings(parser, *_ADAPTERS)


def _evaluate(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "--data", type=Path, help="IGLU's folder, or batch lines with a target each"
    )
    source.add_argument(
        "--ratings", type=Path, nargs="+", metavar="CSV", help="read filled rating sheets"
    )
    parser.add_argument("--split", default="dev")
    parser.add_argument("--limit", type=_positive, metavar="ROWS", help="take only the first rows")
    parser.add_argument("--report", type=Path, metavar="FILE.html", help="write a page of results")
    parser.add_argument(
        "--rating-sheet",
        type=Path,
        metavar="FOLDER",
        help="write a blind sheet there, and its key beside it; with --ratings, where it is",
    )
    add_settings(parser, *_ADAPTERS, "runtime", "calibration", "encoder")
    add_settings(parser, "stock", "vocabulary", "facing", "gravity", "gripper", "clearance")
    add_settings(parser, *_LLM)
