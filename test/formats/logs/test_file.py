"""The log on real files: shared, torn, moved, full and stalled."""

import json
import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from helpers import ROOT
from models.small_disk import on_a_small_disk

from iglu_clarifier import ClarifierError
from iglu_clarifier.formats.logs import file
from iglu_clarifier.formats.logs.entries import LoggedTurn, line_of
from iglu_clarifier.formats.logs.file import LogFile

PATIENT = 60.0
CHILD = f"""
import os, sys
sys.path.insert(0, {str(ROOT)!r})
from iglu_clarifier.formats.logs.entries import LoggedTurn
from iglu_clarifier.formats.logs.file import LogFile
def turn(number, size=10):
    return LoggedTurn(str(os.getpid()), number, 0.0, "x" * size, "ignored")
"""


def turn(number, size=10):
    return LoggedTurn("c1", number, 0.0, "x" * size, "ignored")


def numbers(text):
    return [json.loads(line)["turn"] for line in text.splitlines()]


def test_a_new_log_is_private_and_an_old_one_is_added_to(tmp_path):
    path = tmp_path / "log"
    for number in (1, 2):
        LogFile(path, PATIENT).append([turn(number)])
    assert numbers(path.read_text()) == [1, 2]
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("name", "cause"), [("absent/log", "No such file"), ("", "directory")])
def test_a_bad_path_is_refused_at_once(tmp_path, name, cause):
    with pytest.raises(ClarifierError, match=f"cannot write the log .*{cause}"):
        LogFile(tmp_path / name)


def test_a_torn_last_line_does_not_spoil_the_next(tmp_path):
    path, torn = tmp_path / "log", line_of(turn(1))[:40]
    path.write_bytes(torn)
    LogFile(path, PATIENT).append([turn(2)])
    assert path.read_bytes() == torn + b"\n" + line_of(turn(2))


def test_a_log_that_was_moved_away_is_begun_again(tmp_path):
    log = LogFile(tmp_path / "log", PATIENT)
    log.append([turn(1)])
    (tmp_path / "log").rename(tmp_path / "log.1")
    log.append([turn(2)])
    assert [numbers((tmp_path / name).read_text()) for name in ("log.1", "log")] == [[1], [2]]


def test_processes_that_share_a_file_keep_their_lines_whole_and_in_order(tmp_path):
    path = tmp_path / "log"
    code = f"{CHILD}log = LogFile(sys.argv[1], 0)\nprint(flush=True)\ninput()\n"
    code += "for n in range(100): log.append([turn(n, 20_000)])"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen([sys.executable, "-c", code, path], **pipes) for _ in range(3)]
    for child in children:
        child.stdout.readline()
    for child in children:
        os.write(child.stdin.fileno(), b"\n")
    for child in children:
        child.communicate()
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    for child in children:
        own = [line["turn"] for line in lines if line["conversation"] == str(child.pid)]
        assert own == list(range(100))


def test_a_killed_process_has_written_all_that_it_appended(tmp_path):
    code = f"{CHILD}log = LogFile(sys.argv[1], 60)\nfor n in range(5): log.append([turn(n)])\n"
    ended = subprocess.run([sys.executable, "-c", f"{code}os.kill(os.getpid(), 9)", tmp_path / "l"])
    assert ended.returncode == -signal.SIGKILL
    assert numbers((tmp_path / "l").read_text()) == list(range(5))


def test_a_full_disk_tears_no_line_and_loses_none_once_there_is_room(tmp_path):
    code = f"""{CHILD}
os.chdir({str(tmp_path)!r})
with open("filler", "wb") as filler:
    filler.write(bytes(2**20 - 8192))
log = LogFile("log", 60)
for n in range(6):
    log.append([turn(n, 3000)])
print(log.problem, open("log").read(), sep="|", end="|")
os.remove("filler")
log.finish()
print(log.problem, open("log").read(), sep="|", end="")
"""
    shown = on_a_small_disk(tmp_path, 1, code)
    problem, while_full, problem_after, after = shown.stdout.split("|")
    assert (problem, numbers(while_full)) == ("No space left on device", [0, 1])
    assert (problem_after, numbers(after)) == ("", list(range(6)))
    assert shown.stderr.count("No space left") == 1
    assert "written again; lines lost: 0" in shown.stderr


def test_a_disk_that_stays_full_lets_the_program_end_and_says_what_was_lost():
    code = f"{CHILD}LogFile('/dev/full').append([turn(1), turn(2)])"
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert shown.returncode == 0
    assert "2 of its lines could not be written" in shown.stderr


def test_a_stalled_disk_holds_nobody_up_and_takes_bounded_memory(tmp_path, monkeypatch):
    """A pipe that nobody reads takes 64 KiB, and then blocks its writer."""
    monkeypatch.setattr(file, "MAX_WAITING", 3)
    os.mkfifo(tmp_path / "log")
    with open(tmp_path / "log", "r+b", buffering=0) as pipe:
        log = LogFile(tmp_path / "log", 0.01)
        entries = [turn(n, 100_000) for n in range(5)]
        speaker = threading.Thread(target=lambda: [log.append([e]) for e in entries], daemon=True)
        speaker.start()
        speaker.join(PATIENT)
        assert not speaker.is_alive()
        assert "more are dropped" in log.problem
        expected, received = b"".join(map(line_of, entries[:3])), b""
        while len(received) < len(expected):
            received += pipe.read(2**16)
        log.finish()
    assert (received, log.problem) == (expected, "")


def test_an_entry_that_cannot_be_written_costs_its_own_line_alone(tmp_path):
    LogFile(tmp_path / "log", PATIENT).append([replace(turn(1), words=object()), turn(2)])
    assert numbers((tmp_path / "log").read_text()) == [2]
