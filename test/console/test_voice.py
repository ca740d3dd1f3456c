"""Piper speaks into the real server, by its socket and through Chromium's microphone."""

import json
from contextlib import closing

import numpy as np
import pytest

pytest.importorskip("piper")
pytest.importorskip("faster_whisper")
pytest.importorskip("selenium")

import websocket
from selenium.webdriver import ActionChains

from console.page import Page
from console.samples import BUILD, PlayedTable, until
from iglu_clarifier.console.server import serving
from iglu_clarifier.harness.chromium import missing_programs, open_chromium
from iglu_clarifier.harness.voices import in_a_room, microphone_flags, spoken, write_wav
from iglu_clarifier.models.whisper import repeats_itself
from iglu_clarifier.settings import Serving
from iglu_clarifier.speech.listening import RATE

COMMAND = "Remove the blue block."


@pytest.fixture(scope="module")
def served():
    """One for all, since Whisper takes seconds to load."""
    with closing(PlayedTable()) as table, serving(table, table, Serving(port=0)) as address:
        yield table, address


def microphone(address, query=""):
    target = address.replace("http", "ws", 1).replace("/?", "/voice?") + query
    link = websocket.create_connection(target, 300, http_no_proxy=["*"])
    assert json.loads(link.recv()) == {"ready": True}
    return closing(link)


def send(link, samples):
    for start in range(0, len(samples), 1024):
        link.send_binary(samples[start : start + 1024].tobytes())


def test_the_arm_waits_from_the_first_sound_until_the_words_are_known(served):
    table, address = served
    with microphone(address) as link:
        send(link, in_a_room(spoken(COMMAND), after=1.5))
        assert json.loads(link.recv()) == {"speaking": True}
        assert table.waits[-1]
        assert json.loads(link.recv())["heard"] == COMMAND
        assert all(table.waits)
        until(lambda: not table.waits[-1])


def test_noise_alone_is_no_words(served):
    with microphone(served[1], "&pressed=1") as link:
        send(link, in_a_room(spoken(COMMAND))[-3 * RATE :])
        link.send("end")
        assert json.loads(link.recv()) == {"heard": ""}


def test_words_that_noise_drowns_are_doubted(served):
    with microphone(served[1], "&pressed=1") as link:
        send(link, in_a_room(spoken(COMMAND)[::-1], after=0.2))
        link.send("end")
        news = until(lambda: "heard" in (each := json.loads(link.recv())) and each)
        assert news["heard"] == "" or news["doubtful"]


def test_a_transcript_that_loops_is_doubted():
    assert repeats_itself("Add a red block. Add a red block")
    assert not repeats_itself("Add a red block. Add a blue block.")
    assert not repeats_itself("Yes. Yes.")


def test_audio_faster_than_speech_is_refused(served):
    with microphone(served[1]) as link:
        link.send_binary(np.zeros(2 * RATE, "<i2").tobytes())
        assert "faster than it can be spoken" in json.loads(link.recv())["problem"]


def test_a_call_to_stop_needs_no_page(served):
    table, address = served
    table.tell(BUILD)
    with microphone(address) as link:
        send(link, in_a_room(spoken("Stop the robot!"), after=1.5))
        until(lambda: "heard" in json.loads(link.recv()))
    assert table.stops == 1
    table.focus, table.stops = None, 0


def test_a_microphone_that_is_lost_in_mid_word_stops_a_moving_arm(served):
    table, address = served
    table.tell(BUILD)
    with microphone(address) as link:
        send(link, in_a_room(spoken(COMMAND))[: 2 * RATE])
        assert json.loads(link.recv()) == {"speaking": True}
    until(lambda: table.stops == 1)
    table.focus = None


@pytest.mark.skipif(bool(missing_programs()), reason="chromium or chromedriver is absent")
def test_the_page_listens_and_takes_a_press(served, tmp_path):
    table, address = served
    write_wav(tmp_path / "said.wav", in_a_room(spoken(COMMAND)))
    with open_chromium(*microphone_flags(tmp_path / "said.wav")) as browser:
        page = Page(browser, address)
        page.press("Keep listening")
        page.shows(".person", COMMAND)
        page.shows(".person", "Spoken")
        page.press("Keep listening")
        ActionChains(browser).click_and_hold(page.find("#press")).perform()
        page.shows("#hearing", "Hearing you")
        ActionChains(browser).pause(2.5).release().perform()
        until(lambda: len(table.heard) == 2)
        assert table.heard == [(COMMAND, None)] * 2 and all(table.spoken)
        assert page.errors() == []


def test_it_says_when_the_browser_refuses_the_microphone(served, browser):
    page = Page(browser, served[1])
    refusal = {"permission": {"name": "microphone"}, "setting": "denied"}
    browser.execute_cdp_cmd("Browser.setPermission", refusal)
    page.press("Keep listening")
    page.shows("#refused", "microphone")
    assert page.find("#listen").get_attribute("aria-pressed") == "false"
