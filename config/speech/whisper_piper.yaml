# whisper_ros and piper_ros. The action is deaf while it transcribes, also to "stop". With a real arm,
# launch whisper_ros with stream:=True, and set the input to whisper_stream.
/**/clarifier:
  ros__parameters:
    speech.input: whisper_action
    speech.output: piper
    speech.join_window: 1.5
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
