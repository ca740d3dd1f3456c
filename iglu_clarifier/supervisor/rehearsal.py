"""A turn that is worked out while the listener still waits for the rest of the sentence."""

from __future__ import annotations

from typing import NamedTuple

from iglu_clarifier.dialogue.state import State, Turn
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.faults import Fault
from iglu_clarifier.perception.tracking import View
from iglu_clarifier.supervisor.model_call import ModelCall
from iglu_clarifier.supervisor.ports import RefusalError, Utterance


class Rehearsal(NamedTuple):
    call: ModelCall
    view: View
    state: State

    def stands_for(self, utterance: Utterance, view: View | None, state: State) -> bool:
        """Whether judging `utterance` now would be the same work."""
        said = self.call.utterance
        return (
            utterance.spoken
            and (utterance.text, utterance.pointing) == (said.text, said.pointing)
            and view is not None
            and (view.scene, state) == (self.view.scene, self.state)
            and not isinstance(self.call.result, ClarifierError)
        )

    def only_adds(self) -> bool:
        """Whether it ended in a plan that takes nothing away and moves nothing that stands."""
        turn = self.call.result
        if not isinstance(turn, Turn) or turn.verdict.decision != "execute":
            return False
        return {edit.op for edit in turn.verdict.plan or ()} == {"place"}


def refuse_if_half_built(utterance: Utterance, latest: View) -> None:
    """A plan or a question about the whole sentence would count its first blocks twice."""
    if utterance.begun_on not in (None, latest.scene):
        raise RefusalError(
            Fault.SCENE_CHANGED,
            "the scene changed after the first words of the command were begun",
            "I had already begun. Please tell me what is left to do.",
        )
