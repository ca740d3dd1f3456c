import re

from iglu_clarifier.research.evaluation import categories
from iglu_clarifier.research.evaluation.categories import CATEGORIES, LABELS_FILE, relaxed_accuracy
from research.evaluation.samples import asks, clear, evaluation_of, executes, unclear


def test_shipped_labels_name_each_unclear_dev_row_once_without_its_text():
    header, *rows = (line.split("\t") for line in LABELS_FILE.read_text().splitlines())
    assert header == ["GameId", "check", "categories"]
    assert len(rows) == len({(game, check) for game, check, _ in rows}) == 84
    for game, check, labels in rows:
        assert re.fullmatch(r"CQ-game-\d+", game) and re.fullmatch(r"[0-9a-f]{8}", check)
        assert labels and set(labels.split()) <= set(CATEGORIES)
    assert len(categories._labels()) == 84


def test_any_label_counts_and_rows_are_grouped_by_the_main_one(monkeypatch):
    rows = [unclear(command) for command in ("one", "two", "three", "four", "unlabelled")]
    labels = [("color", "position"), ("color",), ("color",), ("number",)]
    known = {row.key: names for row, names in zip(rows, labels, strict=False)}
    monkeypatch.setattr(categories, "_labels", lambda: known)
    grounded = [asks(), asks(), executes(), asks(category="number"), asks()]
    table = relaxed_accuracy(evaluation_of(rows, grounded, [executes()] * 5))
    assert table.rows == [
        ("color", "3", "33.3% (1/3)", "50.0% (1/2)", "0.0% (0/3)", "-"),
        ("number", "1", "100.0% (1/1)", "100.0% (1/1)", "0.0% (0/1)", "-"),
        ("overall", "4", "50.0% (2/4)", "66.7% (2/3)", "0.0% (0/4)", "-"),
    ]
    for words in ("4 of 5", "model-labelled", "not comparable", "92.54%"):
        assert words in table.note


def test_a_split_without_labels_has_no_rows():
    assert relaxed_accuracy(evaluation_of([unclear(), clear()], [asks(), asks()])).rows == []
