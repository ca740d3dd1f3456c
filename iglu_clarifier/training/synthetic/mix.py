"""How often each kind of utterance is drawn, and under which pending question."""

from __future__ import annotations

import re
from random import Random

from iglu_clarifier.training.synthetic.grammar import expand

_QUESTIONS = ("color", "number", "position", "position", "direction", "which", "which")

# Percent, rule, and the contexts to draw from.
_MIX: tuple[tuple[float, str, tuple[str, ...]], ...] = (
    (62, "command", ("",)),
    (12, "no_command", ("",)),
    (1.2, "cancel", ("",)),
    (0.8, "stop", ("",)),
    (1.5, "unknown", ("",)),
    (2, "correction", ("",)),
    (0.6, "fragment", ("",)),
    (2, "color_reply", ("color",)),
    (2.2, "number_reply", ("number",)),
    (3.3, "position_reply", ("position",)),
    (2, "direction_reply", ("direction",)),
    (4.5, "which_reply", ("which",)),
    (1, "correction", _QUESTIONS),
    (2, "command", _QUESTIONS),
    (0.9, "refusal", _QUESTIONS),
    (1.8, "no_answer", _QUESTIONS),
    (0.2, "stop", _QUESTIONS),
    (0.1, "unknown", _QUESTIONS),
)
_POINTS_BACK = re.compile(r"\b(it|them|ones?|those|that)\b", re.IGNORECASE)


def generate(count: int, seed: int) -> list[tuple[str, str, str]]:
    """(context, utterance, program) triples. The context names the pending question, if any."""
    random = Random(seed)
    triples = []
    for _, rule, contexts in random.choices(_MIX, [row[0] for row in _MIX], k=count):
        context = random.choice(contexts)
        wording, program = expand(rule, random)
        # After a question, a command that points back reads as an answer.
        while context and rule == "command" and _POINTS_BACK.search(wording):
            wording, program = expand(rule, random)
        triples.append((context, _written(wording, random), program))
    return triples


def _written(wording: str, random: Random) -> str:
    text = re.sub(r" ([,.?!])", r"\1", wording)
    text = re.sub(r",+([,.?!])", r"\1", text).strip(", ")
    text = re.sub(r"\ba (?=[aeio]|8|11\b|up)(?!one)", "an ", text)
    text = re.sub(r"(^|(?<!\.)[.?!] )([a-z])", lambda m: m[1] + m[2].upper(), text)
    return text + "." if text[-1].isalnum() and random.random() < 0.75 else text
