"""A rosbag2 folder or file, read as far as it goes."""

from __future__ import annotations

import os
import re
import shutil
import sqlite3
import struct
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rosbags.rosbag2 import Reader

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.text import parse_yaml, read_text
from iglu_clarifier.replay import salvage
from iglu_clarifier.replay.salvage import Record, Topic

_STORAGE = re.compile(r".*\.(mcap|db3)(\.zstd)?", re.IGNORECASE)
_METADATA, _MAX_METADATA_BYTES = "metadata.yaml", 4 * 2**20


class Bag:
    """Use it in a `with` block. `damage` says why it ends early, if it does."""

    def __init__(self, path: Path) -> None:
        self.damage = ""
        self.topics: dict[str, Topic] = {}
        # Each storage file, and whether the storage library can read it.
        self._files: list[tuple[Path, bool]] = []
        with ExitStack() as self._scratch:
            self._open(path.parent if path.name == _METADATA else path)
            self._scratch = self._scratch.pop_all()

    def __enter__(self) -> Bag:
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.close()

    def records(self, topics: Collection[str]) -> Iterator[Record]:
        """The messages of these topics, in order and not decoded."""
        for path, intact in self._files:
            try:
                for record in _read(path, topics) if intact else salvage.records(path, topics):
                    yield record._replace(data=salvage.decompressed(record.data))
            except Exception as error:  # Each storage and compression library has its own.
                self.damage = self.damage or f"{path.name} is damaged: {error}"
                return

    def _open(self, path: Path) -> None:
        files = _storage_files(path)
        # A recorder with little room deletes its oldest files.
        self.skipped = [stored.name for stored in takewhile(lambda each: not each.is_file(), files)]
        for stored in files[len(self.skipped) :]:
            if not stored.is_file():
                self.damage = f"{stored.name} is missing"
                break
            self._add(self._unpacked(stored))
            if self.damage:
                break
        if _log_of(files[-1]):
            self.damage = self.damage or f"the recorder did not close {files[-1].name}"
        if not self.topics and self.damage:
            raise InputError(f"{path} holds nothing readable: {self.damage}")

    def _unpacked(self, path: Path) -> Path:
        """The file, or a temporary copy that its storage library can read."""
        if path.suffix.lower() == ".zstd":
            with (
                path.open("rb") as source,
                (path := self._temporary(path.stem)).open("wb") as plain,
            ):
                plain.writelines(salvage.inflate(source, "zstd"))
        if log := _log_of(path):
            path = shutil.copyfile(path, self._temporary(path.name))
            shutil.copyfile(log, path.with_name(log.name))
            # The storage library ignores the log. Damage shows when that opens the file.
            with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        # SQLite would fill a page that was cut with zeros, and return them as messages.
        if excess := salvage.part_page_bytes(path):
            path = shutil.copyfile(path, self._temporary(path.name))
            os.truncate(path, path.stat().st_size - excess)
        # The storage library puts the path into a URI as it is.
        if re.search("[#%?]", str(path)):
            (link := self._temporary(re.sub("[#%?]", "_", path.name))).symlink_to(path.resolve())
            path = link
        return path

    def _temporary(self, name: str) -> Path:
        return Path(self._scratch.enter_context(TemporaryDirectory()), name)

    def _add(self, path: Path) -> None:
        try:
            with closing(_opened(path)) as reader:
                found = [Topic(c.topic, c.msgtype, c.msgdef.data) for c in reader.connections]
                # It refuses an MCAP file with no chunks unless that is in the order of time.
                is_indexed = bool(getattr(reader, "chunks", True))
        except Exception as error:  # As above.
            is_indexed = False
            # It also refuses a whole file for one schema whose encoding it does not know.
            if not (isinstance(error, KeyError) and salvage.is_closed_mcap(path)):
                self.damage = f"{path.name} is truncated or damaged ({str(error).rstrip('.')})"
            try:
                found = salvage.topics(path)
            except (sqlite3.Error, struct.error, ValueError):
                return
        self._files.append((path, is_indexed))
        self.topics = {topic.name: topic for topic in found} | self.topics


def _log_of(path: Path) -> Path | None:
    """SQLite's write-ahead log, if it holds anything. rosbag2 leaves empty ones behind."""
    log = path.with_name(f"{path.name}-wal")
    return log if log.is_file() and log.stat().st_size else None


def _opened(path: Path) -> Any:
    reader = Reader.STORAGE_PLUGINS[path.suffix.lower()](path)
    reader.open()
    return reader


def _read(path: Path, topics: Collection[str]) -> Iterator[Record]:
    with closing(_opened(path)) as reader:
        if wanted := [each for each in reader.connections if each.topic in topics]:
            for connection, time, data in reader.messages(wanted):
                yield Record(connection.topic, time, data)


def _storage_files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if not path.is_dir():
        if path.suffix == ".bag":
            raise InputError(f"{path} is a ROS 1 bag; convert it with rosbags-convert")
        if not _STORAGE.fullmatch(path.name):
            raise InputError(f"{path} is no bag: expected a folder, a .mcap or a .db3 file")
        return [path]
    try:
        metadata = parse_yaml(read_text(path / _METADATA, _MAX_METADATA_BYTES))
        listed = metadata["rosbag2_bagfile_information"]["relative_file_paths"]
        names = [Path(name).name for name in listed]
    except (InputError, KeyError, TypeError):  # A recorder that crashed has written none.
        names = []
    if not any((path / name).is_file() for name in names):
        found = [each.name for each in path.iterdir() if _STORAGE.fullmatch(each.name)]
        # A file that was being compressed is there twice.
        names = [name for name in found if name.removesuffix(".zstd") not in set(found) - {name}]
        names.sort(key=lambda name: [part.zfill(20) for part in re.split(r"(\d+)", name)])
    if not names:
        raise InputError(f"{path} is no bag: it has no .mcap or .db3 file")
    return [path / name for name in names]
