"""What an utterance can mean, given the dialogue so far and the scene as it is now."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from iglu_clarifier.core.dialogue.answers import amended
from iglu_clarifier.core.dialogue.readings import (
    NONE,
    UNKNOWN,
    Outcome,
    Reading,
    meanings,
    pooled,
    run,
)
from iglu_clarifier.core.dialogue.state import State
from iglu_clarifier.core.program import syntax as s
from iglu_clarifier.core.program.gap import Gap
from iglu_clarifier.core.program.interpreter import Setting
from iglu_clarifier.core.requests import Parsing
from iglu_clarifier.core.scene import Scene

# Less likely readings cannot change a decision, and are not worth running.
_NEGLIGIBLE = 0.002


def understand(parsing: Parsing, state: State, scene: Scene, setting: Setting) -> list[Outcome]:
    recent = (
        [edit.cell for edit in state.executed.plan if edit.op == "place"] if state.executed else []
    )
    return pooled(
        reading
        if reading.program is None
        else replace(reading, result=run(reading.program, scene, setting, recent, reading.undo))
        for meaning, probability in meanings(parsing)
        for reading in _readings(meaning, probability, state)
        if reading.probability > _NEGLIGIBLE
    )


def _readings(meaning: s.Meaning, probability: float, state: State) -> Iterator[Reading]:
    """Those with a program have yet to be run."""
    pending, executed = state.pending, state.executed
    if isinstance(meaning, s.Signal):
        yield Reading(probability, meaning)
    elif isinstance(meaning, s.Program):
        yield Reading(probability, UNKNOWN, meaning)
    elif pending is not None and pending.readings:
        for earlier in pending.readings:
            assert earlier.program is not None and isinstance(earlier.result, Gap)
            program = amended(earlier.program, earlier.result, meaning)
            yield Reading(probability * earlier.probability, UNKNOWN, program, True, earlier.undo)
    elif pending is not None:
        yield Reading(probability, UNKNOWN, continues=True)
    elif meaning.correction and executed is not None:
        program = executed.program and amended(executed.program, None, meaning)
        yield Reading(probability, UNKNOWN, program, True, executed.plan)
    else:
        yield Reading(probability, NONE)
