import json
import shutil

import numpy as np
import pytest

from iglu_clarifier.dialogue.requests import Rank
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.bank import SHIPPED_BANK, read_bank
from iglu_clarifier.models.ranking.dense import pretrained_encoder, tuned_encoder
from iglu_clarifier.models.ranking.ranker import BankRanker
from iglu_clarifier.models.runtime.with_ctranslate2 import Ctranslate2Encoder
from iglu_clarifier.models.store.adapter import SHIPPED, Adapter
from iglu_clarifier.models.store.hub import ENCODER, PAPER_ENCODER, fetch
from iglu_clarifier.settings import Compute

BANK = {
    "place": "Where should the tower stand?",
    "blue": "Which blue block should I break?",
    "red": "Which red block should I break?",
    "color": "What colour should the tower be?",
}


@pytest.fixture(scope="module")
def ranker():
    return BankRanker(BANK, Compute())


def ids(ranker, request):
    return [entry.id for entry in ranker.rank([request])[0]]


def test_the_published_ranking_is_sentence_transformers_cosine(ranker):
    question = "What color do you want?"
    vectors = (
        pretrained_encoder(PAPER_ENCODER.name, Compute("torch"))
        .load()
        .embed([question, *BANK.values()])
    )
    scores = {entry.id: entry.score for entry in ranker.rank([Rank(question)])[0]}
    assert np.allclose([scores[name] for name in BANK], vectors[1:] @ vectors[0], atol=1e-4)
    assert next(iter(scores)) == "color"


def test_the_command_and_the_gap_each_move_the_ranking(ranker):
    assert ids(ranker, Rank("Which one?", "Break the red block."))[0] == "red"
    assert ids(ranker, Rank("", "Build a tower.", "What colour should the tower be?"))[0] == "color"
    assert ids(ranker, Rank("", "Build a tower.", "Where should the tower go?"))[0] == "place"


def test_only_candidates_that_the_bank_has_are_ranked_once_each(ranker):
    assert ids(ranker, Rank("Which red?", candidates=("place", "?", "red", "red"))) == [
        "red",
        "place",
    ]
    assert ids(ranker, Rank("Which red?", candidates=())) == []


def test_a_bank_is_embedded_once(ranker, monkeypatch):
    monkeypatch.setattr(Ctranslate2Encoder, "embed", lambda *_: pytest.fail("embedded again"))
    assert BankRanker(BANK, Compute()).label == ranker.label


def test_a_bank_of_one_wordless_question_still_ranks():
    assert ids(BankRanker({"a": "?"}, Compute()), Rank("Where?", "Go.")) == ["a"]


def test_the_generated_question_counts_only_where_there_is_no_gap(ranker):
    color, place = "What color?", "Where should it go?"
    assert ids(ranker, Rank(color, "Build a tower."))[0] == "color"
    assert ids(ranker, Rank(place, "Build a tower."))[0] == "place"
    with_it, without = ranker.rank([Rank(q, "Build a tower.", place) for q in (color, "")])
    assert with_it == without


@pytest.mark.parametrize(
    ("command", "gap", "best"),
    [
        (
            "Build a tower of three.",
            "What colour should the tower be?",
            "What colour should the tower be?",
        ),
        (
            "Remove the red block.",
            "There are no red blocks. Which should I remove?",
            "There are no red blocks. Which blocks do you mean?",
        ),
        (
            "Place two blue blocks.",
            "Where should the new blue blocks go?",
            "Where should the blue blocks go?",
        ),
    ],
)
def test_what_was_learned_on_iglu_holds_for_the_shipped_bank(command, gap, best):
    (ranking,) = BankRanker(read_bank(SHIPPED_BANK), Compute()).rank([Rank("", command, gap)])
    assert ranking[0].text == best


def test_a_request_gets_the_same_scores_alone_and_in_a_batch(ranker):
    short, long = Rank("", "Build a tower."), Rank("", "Break the red block on the left. " * 9)
    assert ranker.rank([short, long])[0] == ranker.rank([short])[0]


def test_the_tuned_encoder_is_the_same_on_both_runtimes_and_not_the_published_one():
    texts, adapter = list(BANK.values()), Adapter.open("ranker")
    fast, exact = (
        tuned_encoder(adapter, Compute(r)).load().embed(texts) for r in ("auto", "torch")
    )
    published = pretrained_encoder(PAPER_ENCODER.name, Compute()).load().embed(texts)
    assert (fast * exact).sum(1).min() > 0.98
    assert (published * exact).sum(1).max() < 0.95


def test_a_users_own_encoder_serves_both_modes_as_it_is(ranker):
    own = BankRanker(BANK, Compute(), str(fetch(ENCODER)))
    paper, grounded = Rank("What color do you want?"), Rank("Which one?", "Break the red block.")
    assert ids(own, paper)[0] == "color"
    assert own.rank([paper]) != ranker.rank([paper])
    assert ids(own, grounded)[0] == "red"
    assert own.rank([grounded]) != ranker.rank([grounded])


def test_weights_for_other_features_are_refused_by_name(tmp_path):
    folder = shutil.copytree(SHIPPED / "ranker", tmp_path / "ranker")
    scoring = json.loads((folder / "scoring.json").read_text())
    del scoring["tuned"]["similarity"]
    (folder / "scoring.json").write_text(json.dumps(scoring))
    with pytest.raises(InputError, match=r"scoring.json: the weights must be for .*similarity"):
        BankRanker(BANK, Compute(), str(folder))
