# RAI's speech agents.
/**/clarifier:
  ros__parameters:
    speech.input: rai
    speech.output: rai
    speech.join_window: 1.5
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
