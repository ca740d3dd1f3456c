"""The page of dialogues, in a real browser."""

import pytest
from formats.logs.samples import asks, builds, conversation, fails, ignores, write
from helpers import TWO_REDS

from iglu_clarifier import Block, Edit, Scene
from iglu_clarifier.cli.main import main
from iglu_clarifier.scene.vocabulary import SiteName
from research.evaluation.study.week import HAT, week
from research.evaluation.test_report import HOSTILE, find


@pytest.fixture
def page_of(browser, tmp_path):
    def show(*conversations):
        page = tmp_path / "page.html"
        assert main(["report", str(write(tmp_path / "log", *conversations)), f"--html={page}"]) == 0
        browser.get(page.as_uri())
        return browser

    return show


def texts(element, selector):
    return [each.get_attribute("textContent").strip() for each in find(element, selector)]


def test_each_dialogue_has_its_turns_and_its_scene_before_and_after(page_of):
    page = page_of(*week())
    first, _, puzzled, *others = find(page, "article")
    assert len(others) == 8
    assert texts(first, ".command")[1:] == ["Nice weather.", "blue", "no, yellow correction"]
    pictures = [svg.get_attribute("aria-label") for svg in find(first, "svg.scene")]
    assert ["yellow" in label for label in pictures] == [False, True]
    assert len(find(first, ".new")) == 1
    assert (texts(puzzled, ".command"), texts(puzzled, "mark")) == ([HAT], ["hat"])
    assert len(find(puzzled, "svg.scene")) == 1


def test_a_plan_that_does_not_fit_its_scene_is_not_drawn(page_of):
    plan = (Edit("remove", 0, 0, 0, "red"),)
    assert (
        len(find(page_of(conversation(("Go.", builds(plan=plan)), scene=TWO_REDS)), ".scene")) == 1
    )


def test_hostile_text_shows_as_text_and_nothing_runs(page_of):
    results = (
        result
        for text in HOSTILE
        for result in (asks(text, text, unaccounted=(text,)), ignores(text, text), fails(text))
    )
    scene = Scene(Block(x, 0, 0, SiteName(text)) for x, text in enumerate(HOSTILE))
    page = page_of(conversation(*zip(HOSTILE * 3, results, strict=True), scene=scene))
    for selector in (".command", "dd code", "mark"):
        assert set(texts(page, selector)) == set(HOSTILE)
    assert page.execute_script("return window.ran") is None
    assert not find(page, "script, [src], [onerror], [onload], [onfocus], [autofocus]")
    assert page.get_log("browser") == []
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_each_object_is_drawn_in_its_own_shape(page_of):
    sizes = {"cube": None, "cylinder": None, "prism": None, "cuboid": (0.2, 0.05, 0.02)}
    blocks = (
        Block.at((0, 0.1 * n - 0.15, 0.025), "red", shape=shape, size=size)
        for n, (shape, size) in enumerate(sizes.items())
    )
    page = page_of(conversation(("Go.", asks()), scene=Scene(blocks, cell_size=0.05)))
    outlines = find(find(page, "svg.scene")[0], ".solid path:first-child")
    looks = {(each.get_attribute("d").count(","), round(each.rect["height"])) for each in outlines}
    assert len(looks) == len(sizes)
