"""The report and the rating sheet, in a real browser."""

import pytest

from iglu_clarifier.errors import InputError
from iglu_clarifier.research.evaluation.drawing import draw
from iglu_clarifier.research.evaluation.rating import write_rating_sheet
from iglu_clarifier.research.evaluation.report import write_report
from iglu_clarifier.research.evaluation.results import PAPER, Table
from iglu_clarifier.scene.objects import Block, Edit, Scene
from research.evaluation.samples import (
    BLUE_ON_TOP,
    asks,
    clear,
    evaluation_of,
    executes,
    tried,
    unclear,
)

HOSTILE = [
    "</script><script>window.ran = 1</script>",
    '"><img src=x onerror="window.ran = 1">',
    "' autofocus onfocus='window.ran = 1' <svg onload=window.ran=1> <!--",
    "{{ 7 * 7 }} {% raw %} ${window.ran = 1} &lt;b&gt;",
]
# Four missed by the default mode, one needless in the paper's, one wrong and one asked build.
EVALUATION = evaluation_of(
    [*(unclear(text, f"data {text}") for text in HOSTILE), clear("Stack a Tower.")],
    [*(executes(0.2, draft=f"draft {text}", program=text) for text in HOSTILE), executes()],
    [*(asks(f"ours {text}") for text in HOSTILE), asks(HOSTILE[1], "color", 0.7)],
    builds=[
        tried(clear(), BLUE_ON_TOP, confidence=0.9),
        tried(clear("Top it."), (Edit("place", 1, 0, 0, "blue"),), confidence=0.6),
        tried(clear("Cap the tower."), category="position", question="Where?"),
    ],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    table = Table(HOSTILE[0], HOSTILE[1], ("system", HOSTILE[2]), [(PAPER, HOSTILE[3])])
    write_report(EVALUATION, [table], folder / "report.html")
    write_rating_sheet(EVALUATION, folder)
    return folder


@pytest.fixture
def report(browser, folder):
    browser.get((folder / "report.html").as_uri())
    return browser


def find(page, selector):
    return page.find_elements("css selector", selector)


def choose(page, menu, value):
    find(page, f'#{menu} option[value="{value}"]')[0].click()


def shown(page):
    commands = [h.text for h in find(page, "article h3") if h.is_displayed()]
    assert find(page, "#count")[0].text == f"Showing {len(commands)} of 7"
    return commands


@pytest.mark.parametrize(
    ("name", "prefixes", "scripts"),
    [("report.html", ("data", "draft"), 1), ("sheet.html", ("data", "ours"), 0)],
)
def test_hostile_text_shows_as_text_and_nothing_runs(browser, folder, name, prefixes, scripts):
    browser.get((folder / name).as_uri())
    texts = {element.text for element in find(browser, "article h3, article dd")}
    assert {*HOSTILE, *(f"{prefix} {text}" for prefix in prefixes for text in HOSTILE)} <= texts
    assert browser.execute_script("return window.ran") is None
    assert len(find(browser, "script")) == scripts
    assert not find(browser, "[src], [onerror], [onload], [onfocus], [autofocus]")
    # Whatever the page's policy had to block would be logged.
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_menus_filter_together_and_the_count_follows(report):
    assert len(shown(report)) == 7
    choose(report, "kind", "missed question")
    assert shown(report) == HOSTILE
    choose(report, "system", PAPER)
    assert shown(report) == []
    choose(report, "kind", "")
    assert shown(report) == ["Stack a Tower."]
    choose(report, "system", "")
    choose(report, "category", "position")
    assert shown(report) == ["Cap the tower."]


@pytest.mark.parametrize(
    ("words", "commands"),
    [
        ("TOWER", ["Stack a Tower.", "Cap the tower."]),
        ("where tower", ["Cap the tower."]),
        ("</script>", HOSTILE[:1]),
        (".*", []),
    ],
)
def test_search_finds_every_word_literally_in_any_case(report, words, commands):
    find(report, "#search")[0].send_keys(words)
    assert shown(report) == commands


def test_a_wrong_build_shows_the_start_ours_and_peoples(report):
    figures = find(report, '[data-kind="wrong build"] figure')
    assert [find(f, "figcaption")[0].text for f in figures] == ["Start", "Ours", "People's"]
    assert [len(find(f, ".cube")) for f in figures] == [1, 2, 2]
    assert [len(find(f, ".new")) for f in figures] == [0, 1, 1]
    assert all(find(f, '[href="#north"]') for f in figures)


def test_plots_and_controls_are_named_and_ids_are_unique(report):
    assert len(find(report, ".plot svg")) == 3
    assert all(element.accessible_name for element in find(report, "select, input, [role=img]"))
    ids = report.execute_script("return [...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))


def test_a_northern_block_is_drawn_first_and_up_to_the_right():
    picture = draw(Scene([Block(0, 0, 0, "red"), Block(0, 3, 0, "blue")]))
    assert picture.cubes == [((30, -15), "#1a4cf2", False), ((0, 0), "#e61414", False)]


def test_an_empty_scene_is_drawn_and_described():
    assert draw(Scene()).description == "An empty grid"


def test_a_report_without_errors_says_so(tmp_path):
    write_report(evaluation_of([clear()], [executes()]), [], tmp_path / "report.html")
    assert "There are no errors." in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        write_report(evaluation_of([clear()], [executes()]), [], tmp_path)
