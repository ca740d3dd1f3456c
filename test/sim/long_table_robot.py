"""The robot with `stock: table`, given its goals directly."""

import math

import pytest

from iglu_clarifier import action
from iglu_clarifier.scene.vocabulary import WALL
from iglu_clarifier.sim.piece import Piece
from sim.placement import UNMOVED, pieces

Result = action.Execute.Result
START = pieces(
    {
        "white bowl": "150 120 0",
        "pink": "-150 -60 35",
        "grey": "-30 20 -20",
        "cyan": "-150 150 10",
        "black": "-150 150 40 50",
        "orange prism": "80 -120 70",
    }
)


@pytest.fixture
def table(scattered):
    scattered.lay_out(START)
    return scattered


def put(piece, near, offset, yaw=None):
    """The piece at this offset from the other, with that one's yaw."""
    center = tuple(a + b for a, b in zip(near.position, offset, strict=True))
    return Piece.labelled(piece.id, piece.label, center, near.yaw if yaw is None else yaw)


def move(source, target):
    return ("remove", source), ("place", target)


def run(table, *plan, **details):
    result = table.result_of(table.send(table.goal(*plan, **details)))
    print(result.error_msg)
    return result.error_code, result.edits_done


def wait_until_carrying(table):
    table.person.wait_for("a lift", lambda: (p := table.now.held) and p.position[2] > 0.06)


def test_the_wrist_turns_a_block_and_a_prism_onto_a_stack(table):
    pink, grey, prism = map(table.pieces.get, ("pink", "grey", "orange prism"))
    plan = *move(pink, put(pink, grey, (0, 0, 0.05))), *move(prism, put(prism, grey, (0, 0, 0.1)))
    assert run(table, *plan) == (Result.NONE, 4)
    table.judge({"pink": "on grey", "orange prism": "on pink"})
    errors = [
        math.dist(table.pieces[n].position[:2], grey.position[:2]) for n in ("pink", prism.label)
    ]
    print(f"worst error {max(errors) * 1000:.2f} mm")


def test_blocks_go_into_the_bowl_up_to_its_wall_and_come_out_again(table):
    pink, grey, bowl = map(table.pieces.get, ("pink", "grey", "white bowl"))
    west, east = put(pink, bowl, (-0.039, 0, WALL)), put(grey, bowl, (0.026, 0, WALL))
    assert run(table, *move(pink, west), *move(grey, east)) == (Result.NONE, 4)
    table.judge({"pink": "in white bowl", "grey": "in white bowl"})
    assert run(table, *move(west, pink)) == (Result.NONE, 2)
    table.judge({"pink": "at pink"})


def test_a_swap_parks_one_block_and_a_lone_removal_goes_to_the_bin(table):
    pink, grey, black = map(table.pieces.get, ("pink", "grey", "black"))
    parked = put(pink, pink, (0, -0.1, 0))
    swap = (
        *move(pink, parked),
        *move(grey, put(grey, pink, (0, 0, 0))),
        *move(parked, put(pink, grey, (0, 0, 0))),
    )
    assert run(table, ("remove", black), *swap) == (Result.NONE, 7)
    table.judge({"black": "off", "pink": "at grey", "grey": "at pink"})


def test_a_plan_that_does_not_fit_moves_nothing(table):
    pink, grey, bowl = map(table.pieces.get, ("pink", "grey", "white bowl"))
    cup, free = table.now.tool, put(pink, pink, (0, -0.1, 0))
    refused = [
        ([("place", free)], Result.UNREACHABLE),
        (move(grey, free), Result.UNREACHABLE),
        (move(pink, put(pink, pink, (-0.2, 0, 0))), Result.UNREACHABLE),
        ([("remove", bowl)], Result.UNREACHABLE),
        ([("remove", free)], Result.NO_BLOCK),
    ]
    for plan, code in refused:
        assert run(table, *plan) == (code, 0)
    assert math.dist(cup[:2], table.now.tool[:2]) < UNMOVED
    table.judge({})


def test_a_block_that_is_only_remembered_matters_where_the_plan_goes(table):
    pink = table.pieces["pink"]
    ghost = Piece("ghost", "red", (0.2, -0.2, 0.025))
    scene = [*table.now.on_grid, ghost]
    assert run(table, ("remove", table.pieces["black"]), scene=scene) == (Result.NONE, 1)
    table.judge({"black": "off"})
    onto_it = move(pink, put(pink, ghost, (0, 0, 0.05)))
    assert run(table, *onto_it, scene=[*table.now.on_grid, ghost]) == (Result.SCENE_CHANGED, 1)
    assert table.now.held.id == pink.id


def test_after_a_stop_the_held_block_goes_back_onto_the_table(table):
    pink, grey, black = map(table.pieces.get, ("pink", "grey", "black"))
    handle = table.send(table.goal(*move(pink, put(pink, grey, (0, 0, 0.05)))))
    wait_until_carrying(table)
    handle.cancel_goal_async()
    table.result_of(handle)
    table.pass_time(1.0)
    assert table.now.held.id == pink.id
    # This plan needs the place that the held block came from.
    assert run(table, *move(black, put(black, pink, (0, 0, 0)))) == (Result.NONE, 2)
    table.judge({"black": "at pink", "pink": "beside black"})


def test_a_support_that_is_moved_in_mid_carry_is_not_built_on(table):
    pink, grey = map(table.pieces.get, ("pink", "grey"))
    handle = table.send(table.goal(*move(pink, put(pink, grey, (0, 0, 0.05)))))
    table.person.wait_for("the grip", lambda: table.now.held)
    table.hand.move(grey.id, (0.0, -0.22, 0.025))
    result = table.result_of(handle)
    assert (result.error_code, result.edits_done) == (Result.SCENE_CHANGED, 1)
    assert result.error_msg == "One grey block has fallen or been moved."
    assert table.now.held.id == pink.id
