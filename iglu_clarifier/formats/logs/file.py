"""Appends to a log on a thread of its own, so that a full or slow disk holds nobody up."""

from __future__ import annotations

import atexit
import errno
import logging
import math
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.logs.entries import Entry, line_of

# How many lines are kept in memory while the disk does not take them.
MAX_WAITING = 10_000
_RETRY_SECONDS = 0.5
_EXIT_SECONDS = 2.0

_log = logging.getLogger(__name__)
_in_use: weakref.WeakSet[LogFile] = weakref.WeakSet()


class LogFile:
    """Threads may share one, and any number of processes may append to the same path."""

    def __init__(self, path: str | Path, patience: float = 0.25) -> None:
        """`append` waits at most `patience` seconds for the disk. A bad path raises InputError."""
        self._path, self._patience = Path(os.path.expanduser(path)).absolute(), patience
        try:
            self._open().close()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise InputError(f"cannot write the log {path}: {error.strerror}") from error
        # Why lines are being held back or lost; empty while all is well.
        self.problem = ""
        self._waiting: deque[Entry] = deque()
        self._lost = 0
        self._writing = False
        self._changed = threading.Condition()
        _in_use.add(self)

    def append(self, entries: Sequence[Entry]) -> None:
        """Returns when they are in the file, or at once if earlier lines are still waiting."""
        for start in range(0, len(entries), MAX_WAITING):
            with self._changed:
                behind = bool(self._waiting)
                self._enqueue(entries[start : start + MAX_WAITING])
                if not behind:
                    self._changed.wait_for(
                        lambda: not self._waiting or self.problem, self._patience
                    )

    def finish(self) -> None:
        """Wait for as long as the disk goes on taking lines, and say how many it did not take."""
        with self._changed:
            before = math.inf
            while 0 < len(self._waiting) < before:
                before = len(self._waiting)
                self._changed.wait_for(lambda: not self._waiting, _EXIT_SECONDS)
            if missing := len(self._waiting) + self._lost:
                self._warn(f"{missing} of its lines could not be written")

    def _enqueue(self, entries: Sequence[Entry]) -> None:
        room = MAX_WAITING - len(self._waiting)
        self._waiting.extend(entries[:room])
        if len(entries) > room:
            if not self._lost:
                self.problem = f"{MAX_WAITING} lines are waiting for the disk; more are dropped"
                self._warn(self.problem)
            self._lost += len(entries) - room
        if not self._writing:
            threading.Thread(target=self._write_waiting, name="log", daemon=True).start()
            self._writing = True

    def _write_waiting(self) -> None:
        while True:
            with self._changed:
                if not self._waiting:
                    self._writing = False
                    return
                entry = self._waiting[0]
            try:
                # Opened for each line, so that a log that was moved away is begun again.
                with self._open() as stream:
                    _append_whole(stream, line_of(entry))
                    if self._count_as_written():
                        with suppress(OSError):  # A pipe or a terminal cannot be synced.
                            os.fsync(stream.fileno())
            except OSError as error:
                self._hold_back(error)
                time.sleep(_RETRY_SECONDS)
            except Exception as error:  # Even a bug must cost this line alone.
                self._warn(f"a line was left out: {error!r}")
                self._count_as_written()

    def _count_as_written(self) -> bool:
        """Returns whether that was the last line that waited."""
        with self._changed:
            self._waiting.popleft()
            if self._waiting:
                return False
            if self.problem:
                self._warn(f"it is being written again; lines lost: {self._lost}")
            self.problem, self._lost = "", 0
            self._changed.notify_all()
            return True

    def _hold_back(self, error: OSError) -> None:
        with self._changed:
            if not self.problem:
                self.problem = str(error.strerror)
                self._warn(f"{self.problem}; its lines are kept in memory and tried again")
            self._changed.notify_all()

    def _open(self) -> FileIO:
        # It holds what people said, so a new file is for its owner alone.
        return FileIO(self._path, "a+", opener=lambda path, flags: os.open(path, flags, 0o600))

    def _warn(self, text: str) -> None:
        _log.warning(printable(f"warning: the log {self._path}: {text}"))


def _append_whole(stream: FileIO, line: bytes) -> None:
    """Write all of the line or none of it, and never onto the end of one that a crash tore."""
    import fcntl  # Not at the top, since only those who keep a log need a POSIX system.

    handle = stream.fileno()
    fcntl.flock(handle, fcntl.LOCK_EX)
    size = os.fstat(handle).st_size
    if size and os.pread(handle, 1, size - 1) != b"\n":
        line = b"\n" + line
    try:
        while line:
            line = line[os.write(handle, line) :]
    except OSError:
        with suppress(OSError):
            os.ftruncate(handle, size)
        raise
    fcntl.flock(handle, fcntl.LOCK_UN)


@atexit.register
def _finish_all() -> None:
    for each in list(_in_use):
        each.finish()
