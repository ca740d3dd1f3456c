"""The text that each adapter reads and writes, shared by training and inference."""

from __future__ import annotations

from iglu_clarifier.language.version import LANGUAGE, SITUATED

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


# Words of the language that BART would split, each with a token that no lower-case text holds.
_ONE_TOKEN = {
    "leftmost": "Left",
    "rightmost": "Right",
    "farthest": "Far",
    "cornermost": "Corner",
    "midpoint": "Half",
    "clockwise": "Clock",
    "anticlockwise": "Counter",
    "bridging": "Across",
    "crosswise": "Cross",
    "invert": "Flip",
    "redo": "Replay",
}
_WORD_OF = {token: word for word, token in _ONE_TOKEN.items()}


def parser_input(context: str, text: str) -> str:
    """Lower case, so that typed and transcribed text look alike."""
    text = text.lower().replace("|", " ").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return f"{parser_target(context)} | {text}" if context else f" {text}"


def parser_target(program: str, language: int = LANGUAGE) -> str:
    """The leading space makes the first word the same token as elsewhere."""
    spelling = _ONE_TOKEN if language >= SITUATED else {}
    return "".join(f" {spelling.get(word, word)}" for word in program.split())


def written_program(output: str) -> str:
    """The inverse of `parser_target`."""
    return " ".join(_WORD_OF.get(word, word) for word in output.split())
