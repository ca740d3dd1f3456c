"""Scenes, programs and dialogue. No ROS and no torch."""
