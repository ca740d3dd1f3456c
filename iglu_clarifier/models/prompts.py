"""The text that each adapter reads and writes, shared by training and inference."""

from __future__ import annotations

EXECUTE = "I can execute it."


def generator_input(input_format: str, description: str, command: str) -> str:
    if input_format == "command":
        return command
    return f"{description}. {command}"


def generator_target(question: str | None) -> str:
    """A question starts with a space, so only EXECUTE can start with the bare token "I".

    The probability of that one token is then the verdict, known after one decoder step.
    """
    return EXECUTE if question is None else f" {question}"
