import pytest

from iglu_clarifier.research.evaluation import figures
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER
from research.evaluation.samples import asks, clear, evaluation_of, executes, unclear


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(figures, "_RESAMPLES", 20)


def test_macro_f1_averages_both_classes_and_lies_in_its_interval():
    # Unclear: 2 * 10 / (20 + 10) = 2/3. Clear: 2 * 20 / (40 + 10) = 4/5.
    text = figures.macro_f1([True, True, False, False] * 10, [True, False, False, False] * 10)
    score, low, high = (float(part.strip("[],")) for part in text.split())
    assert low < score == 0.733 < high


def test_nothing_to_measure_shows_as_a_dash():
    assert figures.macro_f1([], []) == figures.share(0, 0) == "-"


def test_decisions_are_scored_by_class_and_on_unseen_text():
    rows = [unclear(), unclear(), clear(), clear()]
    predictions = [asks(probability=0.8), executes(0.2), executes(0.4), executes(0.0)]
    evaluation = evaluation_of(rows, predictions, unseen=[True, False, True, False])
    _, of_clear, of_unclear, macro, unseen, ap, brier = figures.decisions(evaluation).rows[0]
    assert (of_clear, of_unclear) == ("0.667 1.000 0.800", "1.000 0.500 0.667")
    assert (macro[:5], unseen[:5]) == ("0.733", "1.000")
    # (1 + 2/3) / 2, and (0.04 + 0.64 + 0.16 + 0) / 4.
    assert (ap, brier) == ("0.833", "0.210")


@pytest.mark.parametrize(
    ("rankings", "expected"), [(["a"], 1), (["ba"], 1 / 2), (["ab", "bcda", "a"], 3 / 4)]
)
def test_mrr_takes_rankings_of_any_length(rankings, expected):
    found = figures.mean_reciprocal_rank([list(r) for r in rankings], ["a"] * len(rankings))
    assert found == pytest.approx(expected)


def test_questions_are_scored_over_the_bank_and_the_candidates_even_if_not_asked():
    row = unclear(question="one two three four", question_id="d", candidates=("a", "d"))
    prediction = executes(draft="One two three four", ranking=("a", "b", "c", "d"))
    table = figures.questions(evaluation_of([row], [prediction]))
    assert table.rows[0] == (GROUNDED, "0.250", "0.500", *["1.000"] * 4)


def test_a_question_that_denies_a_block_in_the_scene_is_false():
    paper = [asks("There are no red blocks."), asks()]
    table = figures.screening(evaluation_of([unclear()] * 2, [asks(), executes()], paper))
    assert table.rows == [(GROUNDED, "1", "0.0%", "0.0%"), (PAPER, "2", "50.0%", "0.0%")]


def test_a_forced_question_is_asked_at_every_miss_rate():
    rows = [unclear(), unclear(), clear(), clear()]
    predictions = [asks(probability=0.0, forced=True), asks(probability=0.3)]
    predictions += [executes(0.25), executes(0.0)]
    assert figures.miss_rates(evaluation_of(rows, predictions)).rows[:4] == [
        ("0.1", "0.0%", "50.0%"),
        ("0.2", "0.0%", "50.0%"),
        ("0.3 (default)", "0.0%", "0.0%"),
        ("0.4", "50.0%", "0.0%"),
    ]


@pytest.mark.parametrize("row", [clear(), unclear()])
def test_one_row_gives_tables_and_leaves_out_the_empty_ones(row):
    tables = figures.all_tables(evaluation_of([row], [executes()]))
    assert [t.title for t in tables] == ["When to ask", "Spoken questions", "The price of caution"]
    assert all(str(table) for table in tables)
