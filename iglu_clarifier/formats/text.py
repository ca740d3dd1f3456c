"""Text, JSON, YAML and CSV as people really save them."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from iglu_clarifier.errors import InputError, quoted

MAX_FILE_BYTES = 64 * 2**20
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 10
_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_SHORT, _EVENTS_PER_ENTRY = 50_000, 30


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 2**20} MiB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from error


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"malformed JSON: {error}") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value:
            raise InputError(f"the key {quoted(key)} is given twice")
    return found


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, where plain YAML would drop the first value."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        names = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        if len(set(names)) < len(names):
            raise InputError(f"line {node.start_mark.line + 1}: a key is given twice")
        if "<<" in names:  # Nested merges grow exponentially.
            raise InputError(f"line {node.start_mark.line + 1}: merge keys (<<) are not supported")
        return node


# Python and C print small numbers as 1e-05, which YAML 1.1 takes for text.
_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?\d+[eE][-+]\d+$"), None)


def parse_yaml(text: str, most_entries: int | None = None) -> Any:
    """`most_entries` limits the mappings and the values in it, before the slow work begins."""
    try:
        if most_entries is not None:
            _check_size(text, most_entries)
        return yaml.load(text, _Loader)
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    except InputError:
        raise
    except yaml.MarkedYAMLError as error:
        raise InputError(_explained(error, text)) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"malformed YAML: {' '.join(str(error).split())}") from error


def _check_size(text: str, most: int) -> None:
    mappings = 0
    for count, event in enumerate(yaml.parse(text, _QUICK_LOADER) if len(text) > _SHORT else ()):
        mappings += isinstance(event, yaml.MappingStartEvent)
        if mappings > most or count > _EVENTS_PER_ENTRY * most:
            raise InputError(f"it is over the limit of {most} entries")


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    """A bracket or a quotation mark that is never closed shows only lines later."""
    is_open = error.context_mark and re.search("flow|quoted", error.context or "")
    mark = error.context_mark if is_open else error.problem_mark
    if mark is None or isinstance(error, yaml.constructor.ConstructorError):
        return f"malformed YAML: {' '.join(str(error).split())}"
    line = "".join(text.split("\n")[mark.line : mark.line + 1])
    hint = "check its indent, and that each key has a colon and a space after it"
    hint = "a comma, a closing bracket or a quotation mark is missing" if is_open else hint
    hint = "indent with spaces, and not with tabs" if "\t" in line else hint
    return f"malformed YAML in line {mark.line + 1}, {quoted(line.strip())}: {hint}"


def fields_of(value: object, what: str) -> dict[str, Any]:
    """A mapping with its keys in lower case and without surrounding space."""
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be an object with named fields, not {quoted(value)}")
    fields = {str(key).strip().lower(): item for key, item in value.items()}
    # Where two keys differ only in case, the documented spelling counts.
    return fields | {key: item for key, item in value.items() if key in fields}


def read_table(path: Path, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the named `columns` of each row of a CSV file that is not blank."""
    text = read_text(path)
    try:
        rows, header = _find_header(text, columns, path)
        places = {name: header.index(_plain(name)) for name in columns}
        for row in rows:
            if row and row[-1].endswith(("\n", "\r")) and text.endswith(row[-1]):
                raise csv.Error("a quotation mark is never closed")
            cells = [cell.strip() for cell in row]
            if not any(cells) or [_plain(cell) for cell in cells] == header:
                continue
            if any(cells[len(header) :]):
                raise InputError(
                    f"{path}, line {rows.line_num}: more cells than the header has; "
                    "quote text that holds the separator"
                )
            cells += [""] * (len(header) - len(cells))
            yield rows.line_num, {name: cells[place] for name, place in places.items()}
    except csv.Error as error:
        raise InputError(f"{path} is not valid CSV: {error}") from error


def _find_header(text: str, columns: Sequence[str], path: Path) -> tuple[Any, list[str]]:
    wanted = {_plain(name) for name in columns}
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        for _, row in zip(range(_ROWS_ABOVE_HEADER), rows, strict=False):
            header = [_plain(cell) for cell in row]
            if wanted <= set(header):
                return rows, header
    raise InputError(f"{path} needs a header with the columns {', '.join(columns)}")


def _plain(name: str) -> str:
    return "".join(c for c in name.casefold() if c.isalnum())
