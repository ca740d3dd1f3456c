"""`iglu-clarifier report`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.logs.entries import OPENING
from iglu_clarifier.formats.logs.reader import read_logs
from iglu_clarifier.research.evaluation.study.dialogues import dialogues_of
from iglu_clarifier.research.evaluation.study.drafts import draft_lessons
from iglu_clarifier.research.evaluation.study.exports import study_csv, study_page
from iglu_clarifier.research.evaluation.study.tables import study_tables


def run(arguments: Namespace) -> int:
    _check_outputs(arguments)
    conversations = read_logs(arguments.logs, scenes=arguments.html is not None)
    dialogues = [dialogue for each in conversations for dialogue in dialogues_of(each)]
    tables = study_tables(dialogues)
    print(*tables, sep="\n\n", flush=True)
    if arguments.csv:
        _write(arguments.csv, study_csv(dialogues))
    if arguments.lessons:
        if lessons := draft_lessons(dialogues):
            _write(arguments.lessons, "".join(f"{line}\n" for line in lessons))
            _tell(f"lessons drafted: {len(lessons)}. They are guesses: read them before you teach")
        else:
            _tell(f"no command was said again, so {arguments.lessons} was not written")
    if arguments.html:
        _write(arguments.html, study_page(dialogues, tables))
    return 0


def _check_outputs(arguments: Namespace) -> None:
    """A slip such as `--csv *.jsonl` must not cost a log, nor a second run the edited lessons."""
    outputs = [path for path in (arguments.csv, arguments.html, arguments.lessons) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("--csv, --html and --lessons each need a file of their own")
    for path in outputs:
        if not path.is_file():
            continue
        with path.open("rb") as stream:
            is_log = OPENING in stream.read(1024)
        if is_log or any(log.exists() and path.samefile(log) for log in arguments.logs):
            raise InputError(f"{path} is a log, and would be overwritten; choose another file")
        if path == arguments.lessons and path.stat().st_size:
            raise InputError(f"{path} already exists; choose another file")


def _write(path: Path, text: str) -> None:
    try:
        # It holds people's words, so it is as private as the log.
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            if path.is_file():
                os.fchmod(stream.fileno(), 0o600)
            stream.write(text.encode(errors="backslashreplace"))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr)
