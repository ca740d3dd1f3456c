import math

import pytest

from iglu_clarifier.research.training.scene_ranker_run import Ranked, listwise_weights


def test_the_weights_give_the_shares_in_which_outcomes_were_meant():
    both = [{"plan": 1.0}, {"open": 1.0}]
    meant = ([True, False], 600), ([False, True], 300), ([False, False], 100)
    weights = listwise_weights([Ranked(both, *each) for each in meant])
    odds = {name: math.exp(weight) for name, weight in weights.items()}
    assert odds == pytest.approx({"plan": 6, "open": 3}, rel=0.02)


def test_a_command_with_no_outcome_teaches_nothing():
    lists = [Ranked([{"plan": 1.0}], [True], 5)]
    assert listwise_weights([*lists, Ranked([], [])]) == listwise_weights(lists)
