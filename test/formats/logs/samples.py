"""Logs made by hand, through the real writer."""

from helpers import ONE_RED

from iglu_clarifier import ClarifierError, Edit, Verdict
from iglu_clarifier.dialogue.state import Said, State, Turn
from iglu_clarifier.formats.logs.entries import BuildEnd, line_of
from iglu_clarifier.formats.logs.recorder import TurnRecorder
from iglu_clarifier.language.syntax import CANCEL, STOP

START = 1_800_000_000.0
ON_RED = "Put a blue block on the red block."
PROGRAM = "place 1 blue above the red"
PLAN = (Edit("place", 0, 0, 1, "blue"),)


def _turn(verdict, **details):
    return Turn(verdict, State(), Said("unused"), **details)


def builds(program=PROGRAM, plan=PLAN, **details):
    return _turn(Verdict("execute", "complete", 0.1, plan=plan, program=program), **details)


def asks(question="What colour?", program="place 1 ? above the red", **details):
    return _turn(Verdict("ask", "color", 0.9, question, program=program), **details)


def puzzled(program="unknown", **details):
    return asks("Could you say that another way?", program, **details)


def reads_back(program=PROGRAM, question="I will put one blue block on it. Shall I?", **details):
    offered = {"choices": ("yes", "no"), "proposal": PLAN}
    return _turn(Verdict("ask", "other", 0.5, question, program=program, **offered), **details)


def ignores(program="none", reply=None, **details):
    verdict = Verdict("ignore", "other", 1.0, program=program, reply=reply)
    return _turn(verdict, meaning={"stop": STOP, "cancel": CANCEL}.get(program), **details)


def fails(message="there is no scene"):
    return ClarifierError(message)


def conversation(*steps, start=START, scene=ONE_RED):
    """The entries for steps of words and result, 10 s apart. Each verdict takes half a second.

    A number among the steps is a pause, and a status ends the last build 4 s after its words.
    """
    recorder, entries, time = TurnRecorder(), [], start - 10
    for step in steps:
        if isinstance(step, int):
            time += step
        elif isinstance(step, str):
            built = [entry for entry in entries if entry.outcome == "planned"][-1]
            entries.append(BuildEnd(built.conversation, built.turn, built.time + 4, step))
        else:
            time += 10
            entries += recorder.entries(step[0], scene, step[1], time, 0.5)
    return entries


def write(path, *conversations):
    path.write_bytes(b"".join(line_of(entry) for each in conversations for entry in each))
    return path
