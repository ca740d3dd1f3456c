# whisper_ros and piper_ros. Launch whisper_ros with stream:=True: without it, it is deaf while it
# transcribes, also to "stop".
/**/clarifier:
  ros__parameters:
    speech.input: whisper_stream
    speech.output: piper
    speech.join_window: 1.5
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
