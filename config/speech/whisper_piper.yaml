# whisper_ros and piper_ros. With whisper_ros's stream:=True, set the input to whisper_stream.
/**/clarifier:
  ros__parameters:
    speech.input: whisper_action
    speech.output: piper
    speech.join_window: 1.5
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
