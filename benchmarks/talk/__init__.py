"""Corrections, free answers and misleading words, with the shipped models."""
