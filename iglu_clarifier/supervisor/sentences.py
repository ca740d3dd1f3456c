"""What the person is told of a verdict."""

from __future__ import annotations

from iglu_clarifier.dialogue.questions.question import Kind
from iglu_clarifier.dialogue.replies import QUOTING
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.faults import Fault, fault_of
from iglu_clarifier.speech.speech_output import SpeechOutput
from iglu_clarifier.supervisor.ports import RefusalError, Report

_TOLD = {
    Fault.BAD_INPUT: "I cannot use those words. Please say it more briefly.",
    Fault.QUEUE_FULL: "Too many commands are waiting.",
    Fault.NO_SCENE: "I cannot see the blocks.",
    Fault.STALE_SCENE: "I cannot see the blocks.",
    Fault.SCENE_CHANGED: "The blocks keep moving. Please say that again.",
    Fault.NO_GENERATOR: "I cannot understand commands just now.",
    Fault.MODEL_FAILED: "I cannot understand commands just now.",
    Fault.NO_EXECUTOR: "I cannot reach the robot.",
}


def sentence_for(error: ClarifierError) -> str:
    """Empty for an error that the person caused or has been told of, as by a stop."""
    return error.sentence if isinstance(error, RefusalError) else _TOLD.get(fault_of(error), "")


def tell_verdict(voice: SpeechOutput, report: Report, announce: bool) -> None:
    """Speak its question or reply. A goal is announced whoever asked for it."""
    assert report.turn is not None
    verdict, question = report.turn.verdict, report.turn.question
    if report.goal_sent and announce and report.turn.summary:
        voice.remark(report.turn.summary, states_plan=True)
    elif report.utterance.spoken and (text := verdict.question or verdict.reply):
        states_plan = question is not None and question.kind in (Kind.READ_BACK, Kind.HIDDEN)
        quotes = getattr(report.turn.meaning, "word", "") in QUOTING
        voice.remark(text, verdict.choices, states_plan or quotes)
