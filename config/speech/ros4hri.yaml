# ROS4HRI (REP-155). For /tts_engine/tts in place of /skill/say, set the output to pal_tts.
/**/clarifier:
  ros__parameters:
    speech.input: ros4hri
    speech.output: ros4hri
    # A partial transcript holds a sentence open, so a short window is enough.
    speech.join_window: 0.8
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
