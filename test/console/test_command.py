"""`iglu-clarifier console`, with the real models and a real browser."""

import json
import signal
import subprocess
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from helpers import cli

pytest.importorskip("selenium")

from console.page import Page
from console.samples import until
from iglu_clarifier.console.browser import opened


def test_a_newcomer_builds_on_the_sample_table(browser, tmp_path):
    log = tmp_path / "log.jsonl"
    command = [sys.executable, "-m", "iglu_clarifier.cli.main", "console", "--no-browser"]
    command += ["--port", "0", "--device", "cpu", "--log", str(log)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as console:
        try:
            address = console.stdout.readline().decode().strip()
            page = Page(browser, address).until_drawn()
            first, *others = page.texts("#examples button")
            page.press(first)
            page.say("")
            page.shows(".robot.ask", "red")
            page.say("the right one")
            page.until(lambda: ("blue", (0.15, -0.05, 0.075)) in page.drawn("objects"))
            for built, example in enumerate(others, 2):
                page.say(example)
                page.until(lambda: len(page.texts(".robot.execute")) == built)  # noqa: B023
            assert ("yellow", (-0.1, 0.15, 0.175)) in page.drawn("objects")
            assert page.errors() == []
            fetched = "return performance.getEntriesByType('resource').map((each) => each.name)"
            origin = address.partition("?")[0]
            assert all(name.startswith(origin) for name in browser.execute_script(fetched))
        finally:
            console.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                console.wait(60)
            console.kill()
        assert b"Traceback" not in console.communicate()[1]
    assert console.returncode == 130
    page.shows("#lost", "connection is lost")
    assert json.loads(log.read_text().splitlines()[1])["words"] == "the right one"


def test_the_browser_gets_the_token_but_not_as_an_argument(browser, address, tmp_path, monkeypatch):
    (program := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/arguments\n')
    program.chmod(0o755)
    monkeypatch.setattr(webbrowser, "open", webbrowser.GenericBrowser(str(program)).open)
    with opened(address):
        given = until(
            lambda: (file := tmp_path / "arguments").exists() and file.read_text().strip()
        )
        assert address.partition("token=")[2] not in given
        assert Path(urlsplit(given).path).stat().st_mode & 0o077 == 0
        assert Page(browser, given).until_drawn().drawn("objects")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--port", "70000"], "port must be from 0 to 65535"),
        (["--host", ""], "host is empty"),
        (["--scene", "absent.yaml"], "cannot read absent.yaml"),
        (["--port", "0", "--calibration", "absent.json"], "absent.json"),
    ],
)
def test_a_bad_flag_ends_it_with_one_line(flags, reason):
    result = cli("console", "--no-browser", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert reason in result.stderr
