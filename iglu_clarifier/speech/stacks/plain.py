"""Plain std_msgs/String topics."""

from __future__ import annotations

from iglu_clarifier.speech.speech_input import Transcript
from iglu_clarifier.speech.stacks.base import STRING, Input, Output

INPUTS = {"string": Input(STRING, "command", lambda message, _: Transcript(message.data))}
OUTPUTS = {"string": Output(STRING, "say", lambda text, _: {"data": text})}
