"""Objects counted in words: the Map Description (MD) of Hromei et al. (2023), and short lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from iglu_clarifier.english import counted, in_words, listed
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS, built_in

_MOST_NAMED = 3


# A robot sees the same scene for many commands.
@lru_cache(maxsize=1)
def describe(scene: Scene) -> str:
    """For each colour, how many blocks there are and how many of them are on the ground.

    IGLU's six colours are always named, and any other where the scene has it.
    """
    others = {block.color for block in _blocks(scene)} - set(COLORS)
    return describe_colors(scene, (*COLORS, *sorted(others)))


def _blocks(scene: Scene) -> list[Block]:
    things = built_in().things
    return [b for b in scene.blocks if b.shape not in things or things[b.shape].block]


def describe_colors(scene: Scene, colors: Sequence[str]) -> str:
    totals = Counter(block.color for block in _blocks(scene))
    grounded = Counter(block.color for block in _blocks(scene) if block.z == 0)
    parts = []
    for color in colors:
        parts.append(counted(totals[color], f"{color} block"))
        if grounded[color]:
            verb = "is" if grounded[color] == 1 else "are"
            parts.append(f"{in_words(grounded[color])} of which {verb} on the ground")
    return "there are " + ", ".join(parts)


def name_objects(items: Iterable[Block], definite: bool = True) -> str:
    """Such as "the red block and two blue prisms"."""
    counts = Counter(block.noun for block in items)
    if len(counts) > _MOST_NAMED:
        return counted(counts.total(), "block")
    names = [
        f"the {noun}" if definite and n == 1 else counted(n, noun) for noun, n in counts.items()
    ]
    return listed(names, "and")
