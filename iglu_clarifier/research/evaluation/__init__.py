"""Measures both modes and the baselines on labelled rows."""
