"""Today's public surface, one fact to a line. surface.txt has what users were promised."""

import argparse
import ast
import inspect
import re
from dataclasses import fields, is_dataclass

from helpers import ROOT

import iglu_clarifier
from iglu_clarifier.cli.arguments import argument_parser
from iglu_clarifier.harness.processes import node_name

_PLAYED_BACK = ("Block.msg", "BlockArray.msg", "PointedCommand.msg")
_MAY_GAIN_FIELDS = (
    *("Execute.action", "Clarify.srv", "Edit.msg", "Verdict.msg", "Outcome.msg", "Question.msg"),
    *("Scene.msg", "SceneBlock.msg", "Cell.msg", "Exchange.msg", "RankedQuestion.msg"),
)


def _arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "by keyword" if each.kind is each.KEYWORD_ONLY else f"number {place}"
        default = "required" if each.default is each.empty else "optional"
        yield f"{name} takes {each.name}: {where}, {default}"


def _members(name, kind):
    for member, value in vars(kind).items():
        if not member.startswith("_"):
            yield f"{name} has {member}"
            if inspect.isfunction(value):
                yield from _arguments(f"{name}.{member}", value)
    yield from (f"{name} has {each.name}" for each in (fields(kind) if is_dataclass(kind) else ()))


def library():
    for name in iglu_clarifier.__all__:
        value = getattr(iglu_clarifier, name)
        if inspect.isclass(value) and issubclass(value, Exception):
            yield f"{name} is an exception"
            continue
        yield from _arguments(name, value)
        if inspect.isclass(value):
            yield from _members(name, value)
    conversation = inspect.get_annotations(iglu_clarifier.Clarifier.conversation, eval_str=True)
    yield from _members("Conversation", conversation["return"])


def commands():
    (choice,) = (a for a in argument_parser()._actions if isinstance(a, argparse._SubParsersAction))
    for command, parser in choice.choices.items():
        for action in parser._actions:
            takes = {0: "no value", "+": "values"}.get(action.nargs, "a value")
            for flag in action.option_strings or [action.dest]:
                yield f"{command} {flag}: {takes}"
                yield from (f"{command} {flag} {value}" for value in action.choices or ())


def launch_arguments():
    for path in sorted((ROOT / "launch").glob("*.launch.py")):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.Assign) and node.targets[0].id == "ARGUMENTS":
                yield from (f"{path.name} {key.value}" for key in node.value.keys)


def make_targets():
    return re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)


def executables():
    listed = re.search(r"foreach\(module IN ITEMS ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())
    return [node_name(module) for module in listed[1].split()]


def interfaces():
    """A type that bags play back is one line, because a further field would change its hash."""
    for name in (*_PLAYED_BACK, *_MAY_GAIN_FIELDS):
        text = (ROOT / name.partition(".")[2] / name).read_text()
        lines = list(filter(None, (line.partition("#")[0].strip() for line in text.splitlines())))
        for line in ["; ".join(lines)] if name in _PLAYED_BACK else lines:
            yield f"{name}: {line}"


KINDS = {
    each.__name__: each
    for each in (library, commands, launch_arguments, make_targets, executables, interfaces)
}


def released(kind):
    lines = (ROOT / "test/release/surface.txt").read_text().splitlines()
    found = {line.removeprefix(f"{kind}: ") for line in lines if line.startswith(f"{kind}: ")}
    assert found
    return found
