"""Scenes, programs and exchanges in a line each."""

from iglu_clarifier.dialogue.questions.asking import about_gap
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.plan import Mention, Plan, Referents
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.grid import DEFAULT_GRID
from iglu_clarifier.scene.objects import Block, Scene, colors_by_cell
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.scene.vocabulary import built_in
from iglu_clarifier.settings import Settings


def scene(text="", grid=DEFAULT_GRID):
    """From text such as "red 0,0,0 0,0,1 blue 2,0,0"."""
    blocks, color = [], None
    for word in text.split():
        if word in built_in().colors:
            color = word
        else:
            blocks.append(Block(*map(int, word.split(",")), color))
    return Scene(blocks, grid)


def cells(text):
    return colors_by_cell(scene(text))


def run(program, blocks="", *, grid=DEFAULT_GRID, recent=(), **settings):
    """The edits or the gap."""
    reading, world = exchange(program, scene(blocks, grid), recent, **settings)
    result = reading.result
    return as_edits(result.steps, world.scene) if isinstance(result, Plan) else result


def question(program, blocks="", **settings):
    reading, world = exchange(program, scene(blocks), **settings)
    assert isinstance(reading.result, Gap), reading.result
    return about_gap(reading, world).text


def edits(removed="", placed=""):
    """A plan without its order, to compare with `unordered`."""
    return cells(removed), cells(placed)


def unordered(plan):
    assert isinstance(plan, tuple), plan
    return tuple({e.cell: e.color for e in plan if e.op == op} for op in ("remove", "place"))


def exchange(text, start, recent=(), **settings):
    """The reading, and the world. `recent` has the cells that "it" stands for.

    On a grid with a feeder, blocks float as in IGLU unless a test asks for gravity.
    """
    world = World(start, Settings(**{"gravity": False, **settings}))
    touched = tuple(Mention(world.space.items[cell].key, cell) for cell in recent)
    reading = Reading(1.0, program=read_program(text), referents=Referents(touched)).run(world)
    return reading, world


RED = "red 0,0,0"
TWO_REDS = "red -3,0,0 2,1,0"
RED_ROW = "red -1,0,0 0,0,0 1,0,0"
RED_TOWER = "red 0,0,0 0,0,1 0,0,2"
TWO_TOWERS = "red -2,0,0 -2,0,1 2,0,0 2,0,1 2,0,2"
BLUE_ON_RED = "red 0,0,0 blue 0,0,1"
