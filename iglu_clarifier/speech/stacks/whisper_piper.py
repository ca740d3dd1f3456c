"""mgonzs13's whisper_ros and piper_ros."""

from __future__ import annotations

from iglu_clarifier.speech.stacks.base import Input, Output, read_text

INPUTS = {
    "whisper_stream": Input(
        "whisper_msgs/msg/Transcription", "whisper/transcription", read_text, "enable_vad"
    ),
    "whisper_action": Input(
        "whisper_msgs/action/STT",
        "whisper/listen",
        lambda result, name: read_text(result.transcription, name),
        wake_service="enable_vad",
    ),
}
OUTPUTS = {"piper": Output("audio_common_msgs/action/TTS", "say", lambda text, _: {"text": text})}
