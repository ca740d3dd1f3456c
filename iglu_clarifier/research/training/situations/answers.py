"""Turns an answer that is labelled with a fragment into one with the whole revised command."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.situations.fragments import amend
from iglu_clarifier.research.training.situations.questions import Asked
from iglu_clarifier.research.training.synthetic.grammar import expand
from iglu_clarifier.research.training.synthetic.mix import as_written

_ALL = ("both", "all of them")


def answering(asked: Asked, text: str, answer: s.Answer) -> Example | None:
    """None if the fragment has no slot there, or its label would need the scene."""
    context = str(asked.context)
    if answer.was or "opposite" in str(answer).split():
        return None
    if (program := amend(asked.program, asked.gap, answer)) in (None, asked.program):
        return None
    if {*str(program).split()} & {*COLOR_SLOTS} <= {*f"{asked.program} {answer}".split()}:
        return Example(context, text, f"instead {program}")
    # It names the block in the way, as the choice "on top of it" does.
    is_offered = asked.gap.cause is Cause.OCCUPIED and asked.question.choices
    return Example(context, text, "choice 1") if is_offered else None


def choosing(asked: Asked, rng: Random) -> Example | None:
    """An answer that only this question's own choices give a meaning."""
    context, step = asked.context, asked.gap.step
    rule = {Cause.VIEWPOINT: "whose", Cause.ANGLE: "angle_said"}.get(asked.gap.cause, "by_order")
    wording, label = expand(rule, rng)
    text = as_written(f"{expand('lead', rng)[0]} {wording} {expand('tail', rng)[0]}", rng)
    if isinstance(step, s.Rotate) and rule == "angle_said":
        degrees, _, *sense = label.split()
        turned = replace(step, how="by", goal=int(degrees), sense=next(iter(sense), step.sense))
        return Example(str(context), text, f"instead {s.substitute(asked.program, step, turned)}")
    count = sum(choice.text not in _ALL for choice in asked.question.choices)
    if not context.choices and (label == "last" or context.kind != "several"):
        return None
    number = count if label == "last" else int(label)
    return Example(str(context), text, f"choice {number}") if count >= max(2, number) else None
