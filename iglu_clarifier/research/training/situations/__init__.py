"""Puts examples into a conversation: after a question, a read-back, a build or a click."""
