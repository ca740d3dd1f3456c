from iglu_clarifier import action
from iglu_clarifier.sim.failure import Code


def test_the_codes_are_those_of_the_action():
    assert [getattr(action.Execute.Result, code.name) for code in Code] == list(Code)
