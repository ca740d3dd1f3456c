"""How often each kind of utterance is drawn, and under which pending question."""

from __future__ import annotations

import re
from random import Random

from iglu_clarifier.research.training.synthetic.grammar import expand

_QUESTIONS = ("color", "number", "position", "position", "direction", "which", "which")
_ANY_QUESTION = (*_QUESTIONS, "confirm", "confirm")

# Percent, rule, and the contexts to draw from.
_MIX: tuple[tuple[float, str, tuple[str, ...]], ...] = (
    (53, "command", ("",)),
    (3.8, "followup", ("",)),
    (2.5, "asked", ("",)),
    (9.5, "no_command", ("",)),
    (4, "postponed", ("",)),
    (0.7, "undecided", ("",)),
    (1.2, "retracted", ("",)),
    (0.5, "cancel", ("",)),
    (0.5, "stop", ("",)),
    (1.4, "unknown", ("",)),
    (1.8, "correction", ("",)),
    (0.6, "fragment", ("",)),
    (0.5, "verdict", ("", "", "", *_QUESTIONS)),
    (1.4, "color_reply", ("color",)),
    (1.5, "number_reply", ("number",)),
    (2.7, "position_reply", ("position",)),
    (1.4, "direction_reply", ("direction",)),
    (3.8, "which_reply", ("which",)),
    (3, "confirm_reply", ("confirm",)),
    (0.7, "correction", _QUESTIONS),
    (1.6, "no_answer", _QUESTIONS),
    (0.3, "refusal", _QUESTIONS),
    (1.7, "command", _ANY_QUESTION),
    (0.5, "asked", _ANY_QUESTION),
    (0.2, "undone", _ANY_QUESTION),
    (0.2, "postponed", _ANY_QUESTION),
    (0.5, "cancel", _ANY_QUESTION),
    (0.2, "stop", _ANY_QUESTION),
    (0.1, "unknown", _ANY_QUESTION),
)
_POINTS_BACK = re.compile(r"\b(it|them|ones?|those|this|that(?! is))\b", re.IGNORECASE)
_SPEAKERS_VIEW = re.compile(
    r"\b(face|stand|(left|right)(most)?|front|back|forward|backward|nearest|farthest)\b(?!@)"
)
_NO_STEPS = ("answer", "instead", "count", "describe", "locate", "measure", "preview", "whether")


def generate(count: int, seed: int) -> list[tuple[str, str, str]]:
    """(context, utterance, program) triples. The context names the pending question, if any."""
    random = Random(seed)
    triples = []
    for _, rule, contexts in random.choices(_MIX, [row[0] for row in _MIX], k=count):
        context = random.choice(contexts)
        wording, program = expand(rule, random)
        # After a question, a command that points back reads as an answer.
        while _mixes_views(program) or (
            context and rule == "command" and _POINTS_BACK.search(wording)
        ):
            wording, program = expand(rule, random)
        if "@" in program:
            program = f"face robot ; {program.replace('@', '')}"
        triples.append((context, as_written(wording, random), program))
    return triples


def _mixes_views(program: str) -> bool:
    """Whether a word from the robot's side stands where one `face robot` cannot account for it."""
    return "@" in program and bool(program.startswith(_NO_STEPS) or _SPEAKERS_VIEW.search(program))


def as_written(wording: str, random: Random) -> str:
    """With capitals and punctuation where people put them."""
    text = re.sub(r" ([,.?!:])", r"\1", wording)
    text = re.sub(r",+([,.?!])", r"\1", text).strip(", ")
    text = re.sub(r"\ba (?=[aeio]|8|11\b|u[pn]|L\b)(?!one)", "an ", text)
    text = re.sub(r"(^|(?<!\.)[.?!] )([a-z])", lambda m: m[1] + m[2].upper(), text)
    return text + "." if text[-1].isalnum() and random.random() < 0.75 else text
