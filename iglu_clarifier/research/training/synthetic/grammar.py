"""A weighted grammar that writes an utterance and its program together.

Each YAML key is a rule, and each line of its text is one alternative:

    3* {take away|remove} <blocks> => remove <blocks>

`3*` is a weight (default 1), and `{a|b|}` is a choice of wording. `<rule>` is drawn once per line
and has a wording on the left and a program on the right; `<rule.2>` is a different draw,
and `<rule:ing>` turns its first word into a gerund. Without `=>`, the parts' programs are joined.
In a program, `left@` is the robot's left; mix.py turns the mark into a `face robot` step.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

import yaml

_LINE = re.compile(r"(?:([\d.]+)\* )?(.*?)(?: ?=>(.*))?")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<((\w+)(?:\.\w+)?)(:ing)?>")
_DOUBLING = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


@dataclass(frozen=True)
class Alternative:
    weight: float
    wording: str
    program: str | None


@cache
def rules() -> dict[str, list[Alternative]]:
    found: dict[str, list[Alternative]] = {}
    for file in (each for each in files(__package__).iterdir() if each.name.endswith(".yaml")):
        for rule, lines in yaml.safe_load(file.read_text("utf-8")).items():
            if rule in found:
                raise ValueError(f"the rule {rule} is defined twice")
            found[rule] = [_alternative(line) for line in lines.splitlines()]
    return found


def expand(rule: str, random: Random) -> tuple[str, str]:
    """One wording of the rule, and its program."""
    options = rules()[rule]
    (chosen,) = random.choices(options, [option.weight for option in options])
    wording, choices = chosen.wording, 1
    while choices:  # Innermost first, so that choices can nest.
        wording, choices = _CHOICE.subn(lambda m: random.choice(m[1].split("|")), wording)
    drawn: dict[str, tuple[str, str]] = {}

    def say(slot: re.Match[str]) -> str:
        if slot[1] not in drawn:
            # "Red, no, red" and "north and north" make no sense, so a second draw differs.
            taken = {part for key, (_, part) in drawn.items() if key.split(".")[0] == slot[2]}
            pair = expand(slot[2], random)
            while pair[1] and pair[1] in taken:
                pair = expand(slot[2], random)
            drawn[slot[1]] = pair
        words = drawn[slot[1]][0]
        return _gerund(words) if slot[3] else words

    wording = _SLOT.sub(say, wording)
    if chosen.program is None:
        program = " ".join(part for _, part in drawn.values())
    else:
        program = _SLOT.sub(lambda slot: drawn[slot[1]][1], chosen.program)
    return " ".join(wording.split()), " ".join(program.split())


def _alternative(line: str) -> Alternative:
    match = _LINE.fullmatch(line)
    assert match is not None  # Every part of the pattern is optional.
    return Alternative(float(match[1] or 1), match[2], match[3])


def _gerund(phrase: str) -> str:
    verb, _, rest = phrase.partition(" ")
    stem = verb + verb[-1] if _DOUBLING.fullmatch(verb) else verb.removesuffix("e")
    return f"{stem}ing {rest}"
