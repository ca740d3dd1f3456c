"""Bags as recorders leave them."""

import shutil
import sqlite3
import struct
import tracemalloc
from contextlib import closing
from dataclasses import asdict

import pytest
import yaml

from iglu_clarifier import ClarifierError
from iglu_clarifier.demo.bag import conversation
from iglu_clarifier.replay.bag import Bag
from iglu_clarifier.replay.types import Decoder
from replay.bags import said, write

EVENTS = list(conversation())
TOPICS = ("/blocks", "/command")
KINDS = [
    *((storage, how) for storage in ("MCAP", "SQLITE3") for how in (None, "FILE", "MESSAGE")),
    ("MCAP", "STORAGE"),
]


def read(path):
    with Bag(path) as bag:
        decoder = Decoder(bag.topics.values())
        return [
            (r.topic, r.time, asdict(decoder.decode(r))) for r in bag.records(TOPICS)
        ], bag.damage


def expected(events):
    return [(topic, round(time * 1e9), asdict(message)) for topic, time, message in events]


def storage_file(folder):
    return next(path for path in folder.iterdir() if path.suffix != ".yaml")


@pytest.mark.parametrize(("storage", "compression"), KINDS)
def test_a_folder_and_its_bare_file_are_read_alike(tmp_path, storage, compression):
    folder = write(tmp_path / "my bag", EVENTS, storage, compression)
    assert read(folder) == read(storage_file(folder)) == (expected(EVENTS), "")


def test_split_files_without_metadata_are_read_in_order(tmp_path):
    (folder := tmp_path / "bag").mkdir()
    for n in range(12):
        part = write(tmp_path / str(n), EVENTS[14 * n :][:14])
        storage_file(part).rename(folder / f"bag_{n}.mcap")
    assert read(folder) == (expected(EVENTS), "")


@pytest.mark.parametrize(("storage", "compression"), KINDS)
def test_a_truncated_bag_is_read_as_far_as_it_goes(tmp_path, storage, compression):
    events = [said(f"{n} {hash((n, n)):x}" * 8, 1 + n) for n in range(4000)]
    folder = write(tmp_path / "bag", events, storage, compression)
    path = storage_file(folder)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    found, damage = read(folder)
    assert "truncated" in damage
    assert 500 < len(found) < 4000
    assert found == expected(events)[: len(found)]


@pytest.mark.parametrize("unclosed", [0, 1])
@pytest.mark.parametrize("log", ["empty", "with the last messages"])
def test_a_log_left_beside_a_split_file_loses_nothing(tmp_path, log, unclosed):
    (folder := tmp_path / "bag").mkdir()
    for n, part in enumerate((EVENTS[:80], EVENTS[80:])):
        path, kept = storage_file(write(tmp_path / str(n), part, "SQLITE3")), folder / f"b_{n}.db3"
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(
                "CREATE TEMP TABLE late AS SELECT * FROM messages WHERE id > 10;"
                "DELETE FROM messages WHERE id > 10; PRAGMA journal_mode = WAL;"
                "INSERT INTO messages SELECT * FROM late"
            )
            if log == "empty" or n != unclosed:
                database.execute("PRAGMA main.wal_checkpoint(TRUNCATE)")
            for suffix in ("", "-wal")[: 1 + (n == unclosed)]:
                shutil.copyfile(f"{path}{suffix}", f"{kept}{suffix}")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    found, damage = read(folder)
    assert found == expected(EVENTS)
    assert bool(damage) == (log != "empty" and unclosed == 1)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_bag_from_before_iron_needs_no_definitions(tmp_path):
    path = storage_file(write(tmp_path / "bag", EVENTS, "SQLITE3"))
    with closing(sqlite3.connect(path)) as database:
        database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version=3")
    assert read(path) == (expected(EVENTS), "")


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
def test_memory_does_not_grow_with_the_bag(tmp_path, storage):
    folder = write(tmp_path / "bag", [said("x" * 100_000, 1 + n) for n in range(500)], storage)
    tracemalloc.start()
    with Bag(folder) as bag:
        assert sum(len(record.data) for record in bag.records(TOPICS)) > 50e6
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("old.bag", "ROS 1 bag"),
        ("notes.txt", "is no bag"),
        ("junk.mcap", "nothing readable"),
        ("junk.db3", "nothing readable"),
        ("junk.db3.zstd", "nothing readable"),
    ],
)
def test_what_is_no_bag_is_named(tmp_path, name, cause):
    (tmp_path / name).write_text("junk" * 100)
    with pytest.raises(ClarifierError, match=cause):
        Bag(tmp_path / name)


@pytest.mark.parametrize("name", ["run #3", "50% done", "what?"])
def test_any_name_of_a_folder_will_do(tmp_path, name):
    folder = write(tmp_path / "bag", EVENTS, "SQLITE3").rename(tmp_path / name)
    assert read(folder) == (expected(EVENTS), "")


def plain_mcap(path, texts, *more):
    """With no chunks and no index, as the preset `fastwrite` makes it."""

    def record(opcode, *parts):
        fields = (
            struct.pack("<I", len(p)) + p.encode() if isinstance(p, str) else p for p in parts
        )
        body = b"".join(fields)
        return struct.pack("<BQ", opcode, len(body)) + body

    magic, records = b"\x89MCAP0\r\n", [record(1, "ros2", "test")]
    kinds = [("/command", "std_msgs/msg/String", "ros2msg", "string data"), *more]
    for n, (topic, *schema) in enumerate(kinds, 1):
        records.append(record(3, struct.pack("<H", n), *schema))
        records.append(record(4, struct.pack("<HH", n, n), topic, "cdr", bytes(4)))
    for second, text in texts:
        stamps = struct.pack("<HIQQ", 1, 0, second * 10**9, second * 10**9)
        records.append(record(5, stamps, b"\0\1\0\0", f"{text}\0"))
    path.write_bytes(b"".join([magic, *records, record(15, bytes(4)), record(2, bytes(20)), magic]))
    return path


@pytest.mark.parametrize("more", [[], [("/odd", "lab/msg/Odd", "unknown", "")]])
def test_messages_out_of_order_and_an_unknown_schema_are_no_damage(tmp_path, more):
    path = plain_mcap(tmp_path / "fast.mcap", [(2, "b"), (1, "a"), (3, "c")], *more)
    with Bag(path) as bag:
        decoder = Decoder([bag.topics["/command"]])
        assert [decoder.decode(r).data for r in bag.records(["/command"])] == ["a", "b", "c"]
        assert not bag.damage


def test_the_rest_is_read_where_the_first_split_file_was_deleted(tmp_path):
    folder = write(tmp_path / "bag", EVENTS)
    metadata = yaml.safe_load((folder / "metadata.yaml").read_text())
    metadata["rosbag2_bagfile_information"]["relative_file_paths"].insert(0, "older.mcap")
    (folder / "metadata.yaml").write_text(yaml.safe_dump(metadata))
    assert read(folder) == (expected(EVENTS), "")
