"""Read-backs say what a person would, and tell each plan from the others."""

import re
from copy import copy
from itertools import combinations
from random import Random

import pytest
from planning.building import scene
from planning.strategies import PROGRAMS, TABLE_PROGRAMS, packed, scattered, stacked
from planning.tables import Bench, bowl, cube, loose, plank

from dialogue.talking import Talk
from iglu_clarifier.scene.vocabulary import COLORS

BLOCKS = [*loose("red", "red", "red", "blue", "blue", "blue", "green", "yellow"), plank(18, -12)]


@pytest.mark.parametrize(
    ("program", "sentence"),
    [
        (
            "gather the green and the yellow and the leftmost red tower at center",
            "Stack green, yellow and the leftmost red block, from the bottom, in the middle.",
        ),
        (
            "place tight row 6 red then blue at center",
            "Line up six blocks, red and blue in turn, touching, from left to right, "
            "in the middle.",
        ),
        (
            "move the green to against back of the yellow",
            "Put the green block against the back side of the yellow block.",
        ),
        ("turn the wood by 30 degrees clockwise", "Turn the wood cuboid 30 degrees clockwise."),
        ("swap the green with the yellow", "Swap the green block with the yellow block."),
        ("move all red by 5 cm front", "Move the three red blocks 5 cm toward you."),
        (
            "sort all red blue by color tower",
            "Sort six blocks into two towers: red on the left and blue on the right.",
        ),
        (
            "place figure pyramid 3 blue at center",
            "Build a blue pyramid of three blocks, from left to right, in the middle.",
        ),
    ],
)
def test_on_a_table(program, sentence):
    assert Bench(*BLOCKS, confirm="always").say(program).question == f"{sentence} Shall I?"


def test_a_figure_is_called_by_its_name():
    verdict = Talk(scene()).say("place figure l ? yellow at northwest corner")
    assert verdict.question.startswith(
        "Build a flat yellow L of four blocks in the north-west corner."
    )


def test_a_block_is_not_put_on_one_of_the_same_name():
    verdict = Bench(*BLOCKS, confirm="always").say("move the leftmost red to above the middle red")
    assert verdict.question.startswith("Put the leftmost red block on the leftmost remaining red")


def with_bowls():
    return Bench(*BLOCKS[:6], bowl("red", -12, 0), bowl("blue", 12, 0), confirm="always")


def test_what_goes_into_which_bowl_is_said():
    assert with_bowls().say("sort all by color inside all bowl").question == (
        "Put the three red blocks in the red bowl and the three blue blocks in the blue bowl. "
        "Shall I?"
    )


def test_a_block_in_a_bowl_is_on_no_second_level():
    bench = Bench(bowl("white", 0, 0), cube("red", 20, 20))
    bench.does("move the red to inside the bowl")
    assert "level" not in bench.say("locate the red").reply


@pytest.mark.parametrize(
    ("inquiry", "reply"),
    [
        ("preview all red", "They would be in the blue bowl."),
        ("preview the leftmost blue", "It stays "),
        ("whether it is inside the red bowl", "No. They would be in the blue bowl."),
        ("whether it is right of the red bowl", "Yes."),
        ("whether all red is at left half", "No."),
        ("help turn", "Yes, I can turn blocks flat on the table, but not stand them on end."),
        ("help upright", "No."),
    ],
)
def test_it_answers_about_its_proposal_which_stays_open(inquiry, reply):
    bench = with_bowls()
    proposal = bench.say("move all red to inside the blue bowl").proposal
    assert bench.say(inquiry).reply.startswith(reply)
    assert bench.say("yes").plan == proposal


SWAPS = [COLORS, ("left", "right", "front", "back"), ("north", "south", "east", "west"), "2345"]


def near_misses(text, rng):
    """The program, and others with one word changed, as a parser's beam has them."""
    words, found = text.split(), {text}
    for _ in range(6):
        at = rng.randrange(len(words))
        for kind in (kind for kind in SWAPS if words[at] in tuple(kind)):
            found.add(" ".join([*words[:at], rng.choice(kind), *words[at + 1 :]]))
    return [(each, 0.9 / len(found)) for each in sorted(found)]


def offers(talk, verdict, depth=2, settled=None):
    """Each plan that is read back after any of the choices, with its words.

    Also the answer, if any, that the speaker had settled before a further question was asked.
    """
    if verdict.proposal:
        yield talk.turn.plan, verdict.question, settled
    for choice in verdict.choices if depth else ():
        if choice != "yes":
            branch = copy(talk)
            then = branch.say(choice)
            settles = not (verdict.proposal or then.proposal)
            yield from offers(branch, then, depth - 1, choice if settles else settled)


@pytest.mark.parametrize(
    ("make_scene", "stock"), [(stacked, "feeder"), (scattered, "table"), (packed, "feeder")]
)
def test_two_plans_for_the_same_words_never_get_the_same_sentence(make_scene, stock):
    rng, pairs = Random(0), 0
    for seed in range(12):
        for program in (*rng.sample(PROGRAMS, 12), *rng.sample(TABLE_PROGRAMS, 8)):
            talk = Talk(make_scene(seed), stock=stock, confirm="always")
            found = list(offers(talk, talk.say("so to speak", *near_misses(str(program), rng))))
            for _, sentence, _ in found:
                assert len(sentence.split()) <= 40, sentence
                assert not re.search(
                    r"  | [,.]|,[,.]|\b(\w+) \1\b|\ba [aeio]|\bto (in|on|just)\b", sentence
                ), sentence
            plain = [
                (plan, (text.removeprefix("Then perhaps this. "), by)) for plan, text, by in found
            ]
            for (one, first), (other, second) in combinations(plain, 2):
                pairs += not one.is_like(other)
                assert first != second or _look_alike(one, other), (seed, str(program), first)
    assert pairs > 100


def _look_alike(one, other):
    """The same objects end in the same places, in whatever order they get there."""
    return one.is_like(other) or set(one.operations) == set(other.operations)


def test_a_long_read_back_still_names_the_shape_and_the_place():
    bench = Bench(*loose(*["blue"] * 4), cube("red", 0, 0))
    question = bench.say("place tight 2 by 2 blue at center").question
    assert re.search("Build a blue (square|rectangle).* (middle|red block)", question)
