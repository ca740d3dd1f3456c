"""A turn that is worked out while the listener still waits for the rest of the sentence."""

from __future__ import annotations

from typing import NamedTuple

from iglu_clarifier.dialogue.state import State
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.perception.tracking import View
from iglu_clarifier.supervisor.model_call import ModelCall
from iglu_clarifier.supervisor.ports import Utterance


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
