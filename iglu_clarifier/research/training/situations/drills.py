"""Corrections that take many examples to learn: sums, and a block that was left out of a stack."""

from __future__ import annotations

from random import Random

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.situations.corrections import Corrector
from iglu_clarifier.research.training.synthetic.grammar import expand
from iglu_clarifier.research.training.synthetic.mix import as_written


def summed(rng: Random) -> Example | None:
    """A size or a distance that changes by some."""
    color, where, n = rng.choice(COLOR_SLOTS), expand("plain_spot", rng)[1], rng.randint(2, 7)
    way = rng.choice(("left", "right", "north", "south", "east", "west"))
    texts = [f"place tower {n} {color} {where}"] * 3 + [f"place row {n} {color} {where}"] * 2
    text = rng.choice((*texts, f"move the {color} by {n} cells {way}"))
    if "@" in text or not isinstance(program := read_program(text), s.Program):
        return None
    corrector = Corrector(program, rng)
    found = corrector.worded(corrector.by_some())
    return found and Example(f"confirm : {program}", found[0], f"instead {found[1]}")


def inserted(rng: Random) -> Example | None:
    """Another colour goes under, between or onto two that are stacked."""
    low, high, new, base = rng.sample(COLOR_SLOTS, 4)
    wording, place = expand("left_out", rng)
    for mark, color in (("LOW", low), ("HIGH", high), ("NEW", new)):
        wording = wording.replace(mark, color)
    first = rng.choice((f"above the {base}", f"above the {base}", "at center"))
    form = rng.choice(("place 1 {} {}", "place 1 {} {}", "move the {} to {}"))

    def stacked(colors: list[str]) -> str:
        return " ; ".join(form.format(c, "above it" if n else first) for n, c in enumerate(colors))

    colors = [low, high]
    colors.insert(int(place), new)
    text = as_written(f"{expand('objection', rng)[0]} {wording}", rng)
    return Example(f"confirm : {stacked([low, high])}", text, f"instead {stacked(colors)}")
