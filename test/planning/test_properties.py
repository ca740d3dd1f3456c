"""A plan turns and changes colour with its program and its scene."""

import re

from hypothesis import given, strategies as st

from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.scene.vocabulary import COLORS
from iglu_clarifier.settings import Settings
from planning.strategies import batches, quick, scenes

QUARTER_TURN = {"north": "east", "east": "south", "south": "west", "west": "north"}
QUARTER_TURN |= {"northeast": "southeast", "southeast": "southwest"}
QUARTER_TURN |= {"southwest": "northwest", "northwest": "northeast"}
QUARTER_TURN |= {f"{old}ern": f"{new}ern" for old, new in QUARTER_TURN.items()}

# With these the robot makes a choice of its own, or the words name a fixed cell.
ITS_CHOICE = set(
    """any anywhere whatever floor half cell spot gather copy between
    dismantle sort free speaker robot against""".split()
)


def reworded(program, words):
    return read_program(re.sub(r"\w+", lambda word: words.get(word[0], word[0]), str(program)))


def planned(program, scene, **given):
    result = interpret(program, World(scene, Settings(**given)))
    return () if isinstance(result, Gap) else as_edits(result.steps, scene)


def built(program, scene, facing="north"):
    edits = planned(program, scene, facing=facing, gravity=False)
    return scene.apply(edits) if edits else None


def turned(scene):
    return scene and Scene((Block(b.y, -b.x, b.z, b.color) for b in scene.blocks), scene.grid)


def recolored(scene, colors):
    return scene and Scene((Block(*b.cell, colors[b.color]) for b in scene.blocks), scene.grid)


@quick
@given(batches, scenes(grids=((11, 11, 9), (5, 5, 4))))
def test_turning_scene_and_speaker_turns_the_plan(programs, scene):
    for program in (p for p in programs if ITS_CHOICE.isdisjoint(str(p).split())):
        after = built(reworded(program, QUARTER_TURN), turned(scene), "east")
        assert after == turned(built(program, scene)), str(program)


@quick
@given(batches, scenes(), st.permutations(COLORS))
def test_permuting_colours_permutes_the_plan(programs, scene, order):
    colors = dict(zip(COLORS, order, strict=True))
    for program in (p for p in programs if "whatever" not in str(p)):
        after = built(reworded(program, colors), recolored(scene, colors))
        assert after == recolored(built(program, scene), colors), str(program)
