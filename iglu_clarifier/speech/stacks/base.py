"""What every speech stack gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from iglu_clarifier.speech.speech_input import Transcript

STRING = "std_msgs/msg/String"
# In the name of a topic that exists once for each voice.
VOICE = "{voice}"


@dataclass(frozen=True)
class Input:
    # Of a message, or of an action whose result has the transcript.
    type: str
    name: str
    # From the message and its topic. None where nothing was heard.
    read: Callable[[Any, str], Transcript | None]
    # A std_srvs/SetBool service beside it, which switches its voice detector on.
    wake_service: str = ""


@dataclass(frozen=True)
class Output:
    type: str
    name: str
    # The fields of the message or goal, from the text and an id of this turn of the dialogue.
    fields: Callable[[str, str], dict[str, Any]]
    # A String topic beside it, on which "stop" tells the synthesiser that a turn is over.
    turn_topic: str = ""


def read_text(message: Any, _: str) -> Transcript | None:
    return Transcript(message.text) if message.text.strip() else None
