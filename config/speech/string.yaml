# A recogniser and a synthesiser that speak std_msgs/String, such as ROS-LLM's or a Vosk node.
/**/clarifier:
  ros__parameters:
    speech.input_name: command
    speech.output_name: say
    speech.join_window: 1.5
    speech.repeat_window: 3.0
    speech.echo_guard: 1.0
