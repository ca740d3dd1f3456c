"""Readers and writers of the files that users bring. No ROS and no torch."""
