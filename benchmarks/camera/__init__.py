"""Renders random tables as a depth camera would see them, and scores the camera's detector."""
