"""The tables of an evaluation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics import BLEU
from sklearn.metrics import (
    average_precision_score,
    brier_score_loss,
    f1_score,
    label_ranking_average_precision_score,
    precision_recall_fscore_support,
)

from iglu_clarifier.dialogue.questions.screening import is_false, is_redundant
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.research.evaluation.building import build_misses, builds
from iglu_clarifier.research.evaluation.categories import relaxed_accuracy
from iglu_clarifier.research.evaluation.results import (
    GROUNDED,
    PAPER,
    Evaluation,
    Prediction,
    Table,
    share,
)

_RESAMPLES = 1000
_LABELS = [False, True]
_MISS_RATES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6)


def all_tables(evaluation: Evaluation) -> list[Table]:
    makers = (decisions, questions, screening, relaxed_accuracy, miss_rates)
    tables = [make(evaluation) for make in makers]
    tables += [
        builds(evaluation.builds, "rows that two people built alike"),
        build_misses(evaluation.builds),
    ]
    return [table for table in tables if table.rows]


def macro_f1(truth: Sequence[bool], asks: Sequence[bool]) -> str:
    """With its 95% bootstrap interval."""
    if not truth:
        return "-"
    # A resample of the rows is a multinomial draw of the confusion matrix's four cells.
    cells = [(t, a) for t in _LABELS for a in _LABELS]
    counts = Counter(zip(truth, asks, strict=True))
    observed = np.array([counts[cell] for cell in cells])
    draws = np.random.default_rng(0).multinomial(len(truth), observed / len(truth), _RESAMPLES)
    labels = list(zip(*cells, strict=True))
    scores = [
        f1_score(*labels, sample_weight=weights, average="macro", zero_division=0)
        for weights in (observed, *draws)
    ]
    low, high = np.percentile(scores[1:], [2.5, 97.5])
    return f"{scores[0]:.3f} [{low:.3f}, {high:.3f}]"


def decisions(evaluation: Evaluation) -> Table:
    truth, unseen = [row.unclear for row in evaluation.rows], evaluation.unseen
    rows = []
    for name, predictions in evaluation.systems.items():
        asks, scores = [p.asks for p in predictions], [p.probability for p in predictions]
        by_class = precision_recall_fscore_support(truth, asks, labels=_LABELS, zero_division=0)
        new_truth, new_asks = (
            [x for x, new in zip(v, unseen, strict=True) if new] for v in (truth, asks)
        )
        rows.append(
            (
                name,
                *(
                    " ".join(f"{measure[label]:.3f}" for measure in by_class[:3])
                    for label in (0, 1)
                ),
                macro_f1(truth, asks),
                macro_f1(new_truth, new_asks),
                f"{average_precision_score(truth, scores):.3f}" if any(truth) else "-",
                f"{brier_score_loss(truth, scores, pos_label=True):.3f}",
            )
        )
    note = (
        f"{len(truth)} {evaluation.split} rows, {sum(truth)} unclear, {sum(unseen)} with text not "
        f"in train; 95% bootstrap intervals; {evaluation.runtime}."
    )
    header = ("clear P R F1", "unclear P R F1", "macro F1", "on text not in train", "AP", "Brier")
    return Table("When to ask", note, ("system", *header), rows)


def mean_reciprocal_rank(rankings: Sequence[Sequence[str]], answers: Sequence[str]) -> float:
    """With one right answer a row, label ranking average precision is the MRR."""
    width = max(2, *map(len, rankings))
    right = np.zeros((len(rankings), width), dtype=int)
    for row, (ranking, answer) in enumerate(zip(rankings, answers, strict=True)):
        right[row, ranking.index(answer)] = 1
    scores = np.tile(-np.arange(width), (len(rankings), 1))
    return float(label_ranking_average_precision_score(right, scores))


def questions(evaluation: Evaluation) -> Table:
    rows, count = [], 0
    for name, predictions in evaluation.systems.items():
        pairs = [
            (row, p.ranking, p.draft or "")
            for row, p in zip(evaluation.rows, predictions, strict=True)
            if row.unclear and p.ranking and row.question_id in p.ranking
        ]
        if not pairs:
            continue
        count, answers = len(pairs), [row.question_id for row, _, _ in pairs]
        shortlists = [
            [entry for entry in ranking if entry in row.candidates or entry == row.question_id]
            for row, ranking, _ in pairs
        ]
        drafts, references = [d for _, _, d in pairs], [[row.question for row, _, _ in pairs]]
        bleus = (BLEU(lowercase=True, max_ngram_order=n) for n in range(1, 5))
        rows.append(
            (
                name,
                f"{mean_reciprocal_rank([ranking for _, ranking, _ in pairs], answers):.3f}",
                f"{mean_reciprocal_rank(shortlists, answers):.3f}",
                *(f"{bleu.corpus_score(drafts, references).score / 100:.3f}" for bleu in bleus),
            )
        )
    header = ("system", "MRR, bank", "MRR, candidates", *(f"BLEU-{n}" for n in range(1, 5)))
    note = f"On {count} unclear rows, whether or not the system chose to ask."
    return Table("What to ask", note, header, rows)


def screening(evaluation: Evaluation) -> Table:
    programs = [_program(prediction) for prediction in evaluation.systems[GROUNDED]]
    rows = []
    for name in (GROUNDED, PAPER):
        spoken = [
            (p.question, row, program, p.from_gap)
            for p, row, program in zip(
                evaluation.systems[name], evaluation.rows, programs, strict=True
            )
            if p.question
        ]
        false = sum(is_false(question, row.scene, row.command) for question, row, _, _ in spoken)
        # A gap's question is about a slot that the program itself shows to be open.
        said = sum(
            not gap and is_redundant(question, program) for question, _, program, gap in spoken
        )
        rows.append((name, str(len(spoken)), share(false, len(spoken)), share(said, len(spoken))))
    note = "By the check that the default mode itself applies, so its own figure is a floor."
    header = ("system", "questions", "false of the scene", "already answered")
    return Table("Spoken questions", note, header, rows)


def _program(prediction: Prediction) -> s.Program | None:
    meaning = read_program(prediction.program or "unknown")
    return meaning if isinstance(meaning, s.Program) else None


def miss_rates(evaluation: Evaluation) -> Table:
    calibration, rows = evaluation.calibration, []
    pairs = list(zip(evaluation.rows, evaluation.systems[GROUNDED], strict=True))
    unclear = sum(row.unclear for row in evaluation.rows)
    for rate in sorted({*_MISS_RATES, calibration.max_miss_rate}):
        try:
            threshold = calibration.threshold(rate)
        except InputError:
            continue
        asked = Counter(row.unclear for row, p in pairs if p.forced or p.probability >= threshold)
        name = f"{rate:g}" + (" (default)" if rate == calibration.max_miss_rate else "")
        missed = share(unclear - asked[True], unclear)
        rows.append((name, missed, share(asked[False], len(pairs) - unclear)))
    header = ("max_miss_rate", "unclear commands missed", "clear commands questioned")
    return Table("The price of caution", "In the default mode.", header, rows)
