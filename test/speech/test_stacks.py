"""Each stack's mapping, without its message package."""

from types import SimpleNamespace as Fields

import pytest

from iglu_clarifier.speech.speech_input import Transcript
from iglu_clarifier.speech.stacks import INPUTS, OUTPUTS


@pytest.mark.parametrize(
    ("stack", "message", "heard"),
    [
        ("string", Fields(data="go"), Transcript("go")),
        ("whisper_stream", Fields(text="go"), Transcript("go")),
        ("whisper_stream", Fields(text=" "), None),
        ("whisper_action", Fields(transcription=Fields(text="go")), Transcript("go")),
        ("rai", Fields(text="go"), Transcript("go")),
        ("ros4hri", Fields(final="go", confidence=0.7), Transcript("go", True, 0.7, "topic")),
        ("ros4hri", Fields(final="", incremental="g"), Transcript("g", False, 0, "topic")),
        ("ros4hri", Fields(final="", incremental=""), None),
    ],
)
def test_a_message_is_read(stack, message, heard):
    assert INPUTS[stack].read(message, "topic") == heard


def test_the_text_goes_in_each_stacks_field():
    assert {name: stack.fields("Done.", "7") for name, stack in OUTPUTS.items()} == {
        "string": {"data": "Done."},
        "piper": {"text": "Done."},
        "ros4hri": {"input": "Done."},
        "pal_tts": {"input": "Done."},
        "rai": {"text": "Done.", "communication_id": "7", "seq_end": True},
    }
