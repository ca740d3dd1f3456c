"""The YAML of a ROS 2 parameter file, read as rcl reads it, which is not as PyYAML would.

rcl takes libyaml's events one by one and types each value with C's `strtoll` and `strtod`.
Its parser has no Python binding outside a running node, and `replay` has no ROS at all.
A test holds this module to the real rcl, oddities included.
"""

from __future__ import annotations

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import yaml

from iglu_clarifier.errors import InputError, nearest, quoted
from iglu_clarifier.formats.text import read_text

MARK = "ros__parameters"
_MAX_BYTES, _MAX_DEPTH, _MAX_NAMES = 2**20, 100, 10_000
_TRUTHS = {
    spelling: truth
    for truth, words in ((True, "y yes true on"), (False, "n no false off"))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
}
_WHOLE = re.compile(r"[-+]?(?:(0[xX][0-9a-fA-F]+)|(0[0-7]*)|([1-9][0-9]{0,18}))")
_DECIMAL = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf|infinity|nan)", re.I)
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_NODE_NAME = re.compile(r"/?((\*\*?|[A-Za-z_]\w*)/)*(\*\*?|[A-Za-z_]\w*)", re.ASCII)
# Of a name that one section gives twice, rcl keeps a value of each type, and uses the first here.
_PRECEDENCE = [(kind, listed) for listed in (False, True) for kind in (bool, int, float, str)]

# Each section's parameters by their dotted names. One that has no value, such as [], is None.
Sections = dict[str, dict[str, Any]]


def read_sections(path: Path) -> Sections:
    """Raises InputError, with the line and its remedy, where rcl would refuse the file."""
    read_text(path, _MAX_BYTES)  # For its errors. libyaml decodes the bytes itself.
    reader, line = _Reader(), 1
    try:
        for event in yaml.parse(path.read_bytes(), yaml.CBaseLoader):
            line = cast(Any, event.start_mark).line + 1
            reader.take(event)
    except InputError as error:
        raise InputError(f"{path}, line {line}: {error}") from error
    except yaml.YAMLError as error:
        if mark := getattr(error, "problem_mark", None):
            line = mark.line + 1
        raise InputError(
            f"{path}, line {line}: malformed YAML ({getattr(error, 'problem', 'not UTF-8')}); "
            "indent with spaces, close each bracket, and quote text that holds : # * or @"
        ) from error
    return {name: section.used() for name, section in reader.sections.items()}


def _typed(event: Any) -> Any:
    text = event.value
    if event.style in ("'", '"'):
        return text
    if not text:
        raise InputError('it has no value; write "" for empty text, or delete the line')
    if event.tag == "tag:yaml.org,2002:str":
        return text
    if text in _TRUTHS:
        return _TRUTHS[text]
    if whole := _WHOLE.fullmatch(text):
        number = int(text, 16 if whole[1] else 8 if whole[2] else 10)
        if -(2**63) <= number < 2**63:
            return number
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    with suppress(ValueError, OverflowError):
        if _DECIMAL.fullmatch(text) and (math.isfinite(float(text)) or text[-1].isalpha()):
            return float(text)
        if text.lstrip("+-")[:2] in ("0x", "0X"):
            return float.fromhex(text)
    return text


class _Path:
    """Nested keys, joined. As in rcl, leaving one cuts at the last separator, whoever wrote it."""

    def __init__(self, separator: str) -> None:
        self.text, self.depth, self._separator = "", 0, separator

    def joined(self, key: str) -> str:
        return self.text + self._separator + key if self.depth else key

    def enter(self, text: str) -> None:
        self.text, self.depth = text, self.depth + 1

    def leave(self) -> None:
        self.depth = max(self.depth - 1, 0)
        self.text = self.text.rpartition(self._separator)[0] or self.text


class _Section:
    """A list and no mapping, because rcl repeats a name that a group gives again."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.values: list[dict[tuple[type, bool], Any]] = []

    def place_of(self, name: str) -> int:
        if name not in self.names:
            if len(self.names) == _MAX_NAMES:
                raise InputError(f"the section has more than {_MAX_NAMES} parameters")
            self.names.append(name)
            self.values.append({})
        return self.names.index(name)

    def used(self) -> dict[str, Any]:
        return {
            name: next((given[kind] for kind in _PRECEDENCE if kind in given), None)
            for name, given in zip(self.names, self.values, strict=True)
        }


class _Reader:
    def __init__(self) -> None:
        self.sections: dict[str, _Section] = {}
        self._node, self._group = _Path("/"), _Path(".")
        # The section in hand, from its ros__parameters on, and its last parameter.
        self._section: _Section | None = None
        self._name, self._values = "", dict[tuple[type, bool], Any]()
        self._list: list[Any] | None = None
        self._depth = self._open_brackets = 0
        self._at_key, self._opens_group = True, False

    def take(self, event: Any) -> None:
        self._open_brackets += isinstance(event, yaml.CollectionStartEvent)
        self._open_brackets -= isinstance(event, yaml.CollectionEndEvent)
        if self._open_brackets > _MAX_DEPTH:
            raise InputError(f"it is nested more than {_MAX_DEPTH} deep")
        match event:
            case yaml.AliasEvent():
                raise InputError(f"ROS takes no alias; write out the value of *{event.anchor}")
            case yaml.ScalarEvent() if self._at_key:
                self._take_key(event.value)
            case yaml.ScalarEvent():
                self._take_value(event)
            case yaml.SequenceStartEvent():
                if self._at_key:
                    raise InputError("a list stands where a name should; write `name: [...]`")
                self._require_section()
                self._list = []
            case yaml.SequenceEndEvent():
                self._list, self._at_key = None, True
            case yaml.MappingStartEvent():
                self._depth, self._at_key = self._depth + 1, True
                self._opens_group = self._section is None or self._depth != self._node.depth + 3
            case yaml.MappingEndEvent():
                self._end_mapping()

    def _take_key(self, key: str) -> None:
        self._at_key = False
        if not key:
            raise InputError("it has no name before the colon; write one, or delete the line")
        if self._section is not None:
            if self._opens_group:
                self._group.enter(self._name)
                self._opens_group = False
            self._name = self._group.joined(key)
            # A member takes over the entry that its group's name made.
            place = self._section.place_of(self._group.text if self._group.depth else key)
            self._section.names[place], self._values = self._name, self._section.values[place]
        elif key.startswith(MARK):
            self._start_section()
        else:
            self._node.enter(self._node.joined(key).replace(f"//{key}", f"/{key}"))

    def _start_section(self) -> None:
        if not self._node.depth:
            raise InputError(f"{MARK} belongs to no node; indent it under a line `/**:`")
        if not _NODE_NAME.fullmatch(name := self._node.text):
            raise InputError(
                f"{quoted(name)} is no node's name; write letters, digits and _ between slashes"
            )
        self._section, self._name = self.sections.setdefault(name, _Section()), ""
        self._node.leave()

    def _require_section(self) -> None:
        if self._section is None:
            remedy = f"indent it under a node's name and `{MARK}:`, and delete any {{}} above"
            for key in self._node.text.split("/"):
                if nearest(key, [MARK]):
                    remedy = f"write {MARK} for {quoted(key)}"
            raise InputError(f"a value stands outside {MARK}; {remedy}")

    def _take_value(self, event: Any) -> None:
        self._require_section()
        if not self._name:
            raise InputError(f"{MARK} holds no names; write {{}} after it, or delete the section")
        value = _typed(event)
        if self._list is None:
            self._values[type(value), False], self._at_key = value, True
            return
        if self._list and type(value) is not type(self._list[0]):
            kinds = {type(value), type(self._list[0])}
            numbers = "write each number with a point, as in 0.0"
            remedy = numbers if kinds == {int, float} else "quote each item"
            raise InputError(f"ROS takes no list of mixed types for {quoted(self._name)}; {remedy}")
        self._list.append(value)
        self._values[type(value), True] = self._list

    def _end_mapping(self) -> None:
        if self._section is None:
            if self._depth == self._node.depth + 1:
                self._node.leave()
        elif self._group.depth:
            self._group.leave()
        else:
            self._section = None
        self._depth -= 1
