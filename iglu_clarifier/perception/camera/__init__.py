"""Finds objects on a table in a depth camera's images. No ROS."""
