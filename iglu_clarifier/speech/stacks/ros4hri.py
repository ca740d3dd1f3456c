"""ROS4HRI (REP-155), and PAL's synthesiser."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.speech.speech_input import Transcript
from iglu_clarifier.speech.stacks.base import VOICE, Input, Output


def _live_speech(message: Any, topic: str) -> Transcript | None:
    if message.final.strip():
        return Transcript(message.final, True, message.confidence, topic)
    return Transcript(message.incremental, False, speaker=topic) if message.incremental else None


INPUTS = {
    "ros4hri": Input("hri_msgs/msg/LiveSpeech", f"humans/voices/{VOICE}/speech", _live_speech)
}
OUTPUTS = {
    "ros4hri": Output(
        "communication_skills/action/Say", "skill/say", lambda text, _: {"input": text}
    ),
    "pal_tts": Output("tts_msgs/action/TTS", "tts_engine/tts", lambda text, _: {"input": text}),
}
