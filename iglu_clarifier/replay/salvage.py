"""Reads a storage file from its start, for when the index at its end was never written.

rosbags opens only a file that has its index, and a recorder that was killed leaves none.
"""

from __future__ import annotations

import heapq
import io
import sqlite3
import struct
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import lz4.frame

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZSTD_MAGIC, _MCAP_MAGIC = b"\x28\xb5\x2f\xfd", b"\x89MCAP0\r\n"
_SCHEMA, _CHANNEL, _MESSAGE, _CHUNK = 3, 4, 5, 6
_PIECE_BYTES = 2**16
_MAX_RECORD_BYTES = 2**30
_MOST_HELD_BYTES, _BYTES_PER_RECORD = 2**27, 300


class Topic(NamedTuple):
    name: str
    type: str
    # Empty in bags from before Iron.
    definition: str


class Record(NamedTuple):
    topic: str
    # When it was recorded, in nanoseconds.
    time: int
    data: bytes


def decompressed(data: bytes) -> bytes:
    """No serialised message starts with zstd's mark, so the bag's metadata is not needed."""
    return zstd.decompress(data) if data.startswith(_ZSTD_MAGIC) else data


def inflate(source: BinaryIO, compression: str) -> Iterator[bytes]:
    """As much as can be decompressed."""
    opener: Any = {"zstd": zstd.open, "lz4": lz4.frame.open}[compression]
    with suppress(EOFError, RuntimeError, zstd.ZstdError), opener(source, "rb") as stream:
        while piece := stream.read1(_PIECE_BYTES):
            yield piece


def part_page_bytes(path: Path) -> int:
    """How far an SQLite file runs past its last whole page."""
    with path.open("rb") as stream:
        head = stream.read(18)
    page = int.from_bytes(head[16:], "big") if head.startswith(b"SQLite") else 0
    return path.stat().st_size % (2**16 if page == 1 else page) if page else 0


def topics(path: Path) -> list[Topic]:
    if path.suffix.lower() == ".mcap":
        return [each for each in _scan_mcap(path, ()) if isinstance(each, Topic)]
    with closing(_database(path)) as database:
        definitions = {}
        with suppress(sqlite3.Error):
            query = "SELECT topic_type, encoded_message_definition FROM message_definitions"
            definitions = dict(database.execute(query))
        rows = database.execute("SELECT name, type FROM topics")
        return [Topic(name, kind, definitions.get(kind, "")) for name, kind in rows]


def records(path: Path, wanted: Collection[str]) -> Iterator[Record]:
    if path.suffix.lower() == ".mcap":
        yield from _in_order(each for each in _scan_mcap(path, wanted) if isinstance(each, Record))
        return
    with closing(_database(path)) as database:
        names = dict(database.execute("SELECT id, name FROM topics"))
        ids = [number for number, name in names.items() if name in wanted]
        query = "SELECT topic_id, timestamp, data FROM messages NOT INDEXED WHERE topic_id IN"
        for number, time, data in database.execute(f"{query} ({','.join('?' * len(ids))})", ids):
            yield Record(names[number], time, data)


def is_closed_mcap(path: Path) -> bool:
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - len(_MCAP_MAGIC)))
        return stream.read() == _MCAP_MAGIC and stream.tell() > 2 * len(_MCAP_MAGIC)


def _in_order(records: Iterable[Record]) -> Iterator[Record]:
    """A recorder writes each topic's messages as it gets round to them."""
    waiting, held = list[tuple[int, int, Record]](), 0
    for number, record in enumerate(records):
        heapq.heappush(waiting, (record.time, number, record))
        held += len(record.data) + _BYTES_PER_RECORD
        while held > _MOST_HELD_BYTES:
            yield (oldest := heapq.heappop(waiting)[2])
            held -= len(oldest.data) + _BYTES_PER_RECORD
    yield from (record for _, _, record in sorted(waiting))


def _database(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    # This makes SQLite put up with a file that is shorter than its header says.
    database.execute("PRAGMA writable_schema = ON")
    return database


def _scan_mcap(path: Path, wanted: Collection[str]) -> Iterator[Topic | Record]:
    schemas: dict[int, tuple[str, str]] = {}
    names: dict[int, str] = {}
    with path.open("rb") as stream:
        if stream.read(len(_MCAP_MAGIC)) != _MCAP_MAGIC:
            raise ValueError("it is no MCAP file")
        for kind, body in _mcap_records(stream):
            number = _number(body, "H")
            if kind == _SCHEMA:
                name, encoding, definition = _text(body), _text(body), _text(body)
                schemas[number] = (name, "" if encoding == "unknown" else definition)
            elif kind == _CHANNEL:
                schema, names[number] = _number(body, "H"), _text(body)
                yield Topic(names[number], *schemas.get(schema, ("", "")))
            elif names.get(number) in wanted:
                _, time, _ = (_number(body, code) for code in "IQQ")
                yield Record(names[number], time, body.read())


def _mcap_records(stream: BinaryIO) -> Iterator[tuple[int, BinaryIO]]:
    """Each whole schema, channel and message, those in a chunk that was cut short too."""
    while len(head := stream.read(9)) == 9:
        kind, size = struct.unpack("<BQ", head)
        body = io.BytesIO(stream.read(min(size, _MAX_RECORD_BYTES)))
        if kind == _CHUNK:
            with suppress(struct.error):
                body.seek(28)
                compression, _ = _text(body), _number(body, "Q")
                inside = io.BytesIO(b"".join(inflate(body, compression))) if compression else body
                yield from _mcap_records(inside)
        elif kind in (_SCHEMA, _CHANNEL, _MESSAGE) and len(body.getbuffer()) == size:
            yield kind, body


def _number(stream: BinaryIO, code: str) -> int:
    return int(struct.unpack(f"<{code}", stream.read(struct.calcsize(code)))[0])


def _text(stream: BinaryIO) -> str:
    return stream.read(_number(stream, "I")).decode(errors="replace")
