"""Runs each preset on its real description, with a judge that shares nothing with the planner."""
