"""Random programs, answers and scenes, for the property tests."""

import math
import random

from hypothesis import HealthCheck, Phase, settings, strategies as st

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.research.training.synthetic import generate
from iglu_clarifier.scene.grid import Grid
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS

_AS_IGLU = dict(
    zip("white black grey brown pink cyan magenta beige".split(), COLORS * 2, strict=False)
)
MEANINGS = [
    read_program(" ".join(_AS_IGLU.get(word, word) for word in text.split()))
    for _, _, text in generate(1500, seed=4)
]
PROGRAMS = [meaning for meaning in MEANINGS if isinstance(meaning, s.Program)]
ANSWERS = [meaning for meaning in MEANINGS if isinstance(meaning, s.Answer)]
# What the parser's examples do not cover yet.
_TABLE_TEMPLATES = """
move any {a} to against any {b}
move the {a} to against left of the {b}
move all {a} to against any single {b}
place 1 {a} against front of each {b}
place tight row 3 whatever against any {b}
gather all exposed tight row at center
move any exposed {a} to bridging 2 tallest column
place 1 {a} bridging 2 leftmost exposed
place staggered 3 by 2 whatever at ?
place figure pyramid 3 whatever at left half
place bridge 1 whatever at ?
place row 4 {a} then {b} at ?
place tight 2 by 2 whatever at ?
place wall 2 by 2 {a} then {b} layered at front edge
gather 2 {a} tower at ?
turn the {a} by 45 degrees
turn all straight
turn any line by 90 degrees
turn any {a} by ?
turn the column toward the {b}
sort all by color
sort all exposed by size tower at left half
sort all {a} by color inside all bowl
dismantle the column
dismantle all
invert the column
resize the column to 1
resize any column to double
resize the line to ?
fill all
resize the shortest column to level the tallest column
extend the column by 1
extend any line by 2
extend the group by ?
remove half {a}
move those leftmost to at speaker
copy the column to at free corner
move the isolated to above ?
move the cluster by 2 cells left
""".strip().splitlines()
TABLE_PROGRAMS = [
    read_program(text.format(a=a, b=b))
    for a, b in (("red", "blue"), ("green", "yellow"), ("purple", "orange"))
    for text in _TABLE_TEMPLATES
]

quick = settings(
    derandomize=True,
    # Shrinking a scene takes minutes, and the failing program is in the message.
    phases=[Phase.generate],
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
# Most programs have a gap in a random scene, so each scene meets many of them.
batches = st.integers(0, 19).map(lambda start: PROGRAMS[start::20])


@st.composite
def scenes(draw, grids=((11, 11, 9), (5, 5, 4), (4, 2, 3), (1, 1, 1))):
    """Stacks that stand on the ground."""
    grid = Grid(draw(st.sampled_from(grids)))
    spots = st.tuples(*(st.integers(grid.low[axis], grid.high[axis]) for axis in (0, 1)))
    stacks = st.lists(st.sampled_from(COLORS), min_size=1, max_size=min(3, grid.size[2]))
    layout = draw(st.dictionaries(spots, stacks, min_size=1, max_size=8))
    blocks = (Block(*spot, z, c) for spot, stack in layout.items() for z, c in enumerate(stack))
    return Scene(blocks, grid.size)


def stacked(seed):
    """Stacks of up to three in the cells of a small grid."""
    rng = random.Random(seed)
    spots = rng.sample([(x, y) for x in range(-3, 4) for y in range(-3, 4)], rng.randint(2, 8))
    stacks = ((*spot, z) for spot in spots for z in range(rng.randint(1, 3)))
    return Scene([Block(*cell, rng.choice(COLORS)) for cell in stacks], (7, 7, 6))


def scattered(seed):
    """Turned blocks of several sizes, some stacked, and a bowl."""
    rng, blocks = random.Random(seed), []
    feet = [(0.17, 0.17, 0.12)]
    blocks.append(Block.at((0.17, 0.17, 0.025), "white", id="bowl", shape="bowl"))
    for _ in range(rng.randint(3, 12)):
        x, y, side = rng.uniform(-0.24, 0.24), rng.uniform(-0.24, 0.24), rng.choice((0.03, 0.04))
        if all(math.dist((x, y), foot[:2]) > foot[2] + side * 0.75 for foot in feet):
            feet.append((x, y, side * 0.75))
            yaw = rng.uniform(-math.pi, math.pi)
            for level in range(rng.choice((1, 1, 1, 2, 3))):
                details = {"id": f"b{len(blocks)}", "yaw": yaw, "size": (side,) * 3}
                blocks.append(Block.at((x, y, side * (level + 0.5)), rng.choice(COLORS), **details))
    return Scene(blocks, cell_size=0.04, grid=(15, 15, 9))


def packed(seed):
    """Stacks that touch or nearly do, and planks across some of them."""
    rng, blocks, side = random.Random(seed), [], 0.04
    pitch, heights = side + rng.choice((0.0, 0.0, 0.004)), {}

    def put(x, y, level, **details):
        details = {"id": f"b{len(blocks)}", "yaw": 0.0, "size": (side,) * 3, **details}
        position = (x * pitch, y * pitch, side * (level + 0.5))
        blocks.append(Block.at(position, rng.choice(COLORS), **details))

    for x, y in rng.sample([(x, y) for x in range(-2, 2) for y in range(-2, 2)], rng.randint(5, 9)):
        heights[x, y] = rng.choice((1, 1, 2))
        for level in range(heights[x, y]):
            put(x, y, level)
    for y in range(-2, 2):
        if heights.get((-2, y)) == heights.get((0, y), 0) > heights.get((-1, y), 0):
            put(-1, y, heights[0, y], shape="cuboid", size=(2 * pitch + side, side, side))
    return Scene(blocks, cell_size=side, grid=(15, 15, 9))


tables = st.integers(0, 10_000).map(scattered)
