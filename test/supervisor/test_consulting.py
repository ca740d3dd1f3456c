"""What may wait for a language model."""

from dataclasses import replace

from planning.building import scene

from iglu_clarifier.dialogue.requests import Advice, Consult
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import ON_RED, World

TABLE = "red 0,0,0 green 3,3,0"


class Consulting(World):
    """The language model replies only when the test lets it."""

    def __init__(self):
        super().__init__(scene(TABLE))
        self.supervisor._options = replace(self.supervisor._options, may_consult=True)
        self.meanings["hmm"], self.held = (("remove the green", 0.3),), []

    def request(self, request, on_reply):
        if not isinstance(request, Consult):
            return super().request(request, on_reply)
        self.held.append(on_reply)
        return lambda: None


def test_a_correction_during_a_build_does_not_wait_behind_a_call():
    world = Consulting()
    world.meanings["use the green one"] = (("instead place 1 blue above the green", 0.99),)
    world.hear(ON_RED)
    world.supervisor.submit(Utterance("hmm", (), may_execute=False))
    world.answer_models()
    world.hear("use the green one")
    assert world.cancelled and not world.held


def test_a_changed_table_costs_no_second_timeout():
    world = Consulting()
    world.hear("hmm")
    world.see(scene(f"{TABLE} blue -3,-3,0"))
    world.held.pop()(Advice("hmm", problem="no reply", seconds=15))
    world.answer_models()
    assert not world.held and world.reports[-1].turn.verdict.proposal
