"""Runs the clarifier on a recorded bag, without ROS, and compares the result with a baseline."""
