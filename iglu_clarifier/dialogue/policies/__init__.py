"""Two policies decide about a command: what a robot does, and the benchmark's verdict."""
