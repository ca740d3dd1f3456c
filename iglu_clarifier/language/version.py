"""The versions of the language. A later one only adds words, so old programs keep their meaning.

A parser was trained with a softmax over its own version's words, and is held to them.
"""

from __future__ import annotations

from functools import cache
from string import ascii_uppercase

from iglu_clarifier.scene.vocabulary import BLOCK, COLORS

_ADDED = {
    1: """
        ( ) ; ? above all alone along and answer any around at avoiding back below beside between
        blocked blocks blue border bottom by cancel cells center column containing corner cornermost
        corners covering down each east eastern edge end enough except exposed face far farthest
        fifth first floating floor fourth front going green ground group hollow in inner instead it
        largest last left leftmost level line matching middle midpoint move namely near nearest new
        none north northeast northeastern northern northwest northwestern not of old orange outer
        pick place purple red remove replace right rightmost row same second shortest sized smallest
        south southeast southeastern southern southwest southwestern stop surrounding tallest the
        third to top touching tower unknown until up wall west western with yellow
    """,
    2: """
        across again anywhere backward beyond cell cm copy count describe diagonal do earliest
        either everything figure forward further gather half height help high inches inside later
        latest locate measure meters minus mirror mm no nor opposite other pardon past point
        previous recap repeat robot single sparing spot stand swap there this undo was whatever why
        wide yes
    """,
    3: """
        against anticlockwise bridge bridging clockwise cluster color crosswise degrees dismantle
        double extend fill free gaps invert is isolated layered parallel preview redo resize
        restore shape size sort sorted spaced speaker staggered straight striped then those tight
        toward turn upright whether
    """,
    4: "also both choice clicked that",
}
LANGUAGE = max(_ADDED)
# From this version on, a parser is shown the situation.
SITUATED = 4
# A site's vocabulary may already have a name that a later version takes, and then keeps it.
_RESERVED_UP_TO = 2

# The names that a parser knows from version 2 on. Any other reaches it as one of these.
COLOR_SLOTS = (*COLORS, "white", "black", "grey", "brown", "pink", "cyan", "magenta", "beige")
SHAPE_SLOTS = ("cube", "plank", "pyramid", "prism", "cylinder", "cone", "ball")
CONTAINER_SLOTS = ("bowl", "cup", "tray")
SURFACE_SLOTS = ("plate",)
FIGURE_SLOTS = ("l", "t", "u", "stairs", "pyramid", "ring", "arch", "cross")
SLOTS = (*COLOR_SLOTS, *SHAPE_SLOTS, *CONTAINER_SLOTS, *SURFACE_SLOTS, *FIGURE_SLOTS)
# The names of columns, and the decimals that no whole number spells.
_MARKS = (*ascii_uppercase, *(f"0{n}" for n in range(1, 10)))


def language_words(version: int = LANGUAGE) -> list[str]:
    """Every word that a parser of this version can write, but the numbers."""
    words = [word for number, text in _ADDED.items() if number <= version for word in text.split()]
    return words if version == 1 else [*words, *slots_of(version), *_MARKS]


def slots_of(version: int) -> tuple[str, ...]:
    return tuple(slot for slot in SLOTS if slot != "plank" or version >= SITUATED)


@cache
def reserved_words() -> set[str]:
    """The words that no colour, thing or figure may be called."""
    return {BLOCK, *language_words(_RESERVED_UP_TO)} - set(SLOTS)
