from iglu_clarifier.sim import layout
from iglu_clarifier.sim.layout import FRAME
from iglu_clarifier.sim.piece import Piece
from iglu_clarifier.sim.snapshot import Snapshot

LOWER = Piece("lower", "red", FRAME.center_of((1, 1, 0)))
UPPER = Piece("upper", "blue", FRAME.center_of((1, 1, 1)))
BESIDE = Piece("beside", "blue", FRAME.center_of((2, 1, 1)))


def test_only_the_block_under_the_cup_is_in_the_gripper():
    now = Snapshot(0.0, (0.05, 0.05, 0.101), (BESIDE, LOWER, UPPER))
    assert now.held == UPPER
    assert now.on_grid == [BESIDE, LOWER]


def test_blocks_in_the_supply_and_the_bin_are_not_on_the_grid():
    spare = Piece("spare", "red", layout.SUPPLY["red"])
    binned = Piece("binned", "red", layout.BIN_SLOTS[0])
    now = Snapshot(0.0, layout.HOME, (spare, LOWER, binned))
    assert now.held is None
    assert now.on_grid == [LOWER]
