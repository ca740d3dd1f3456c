"""Carries out one plan on the grid, and checks every step against perception. No ROS."""

from __future__ import annotations

from collections.abc import Iterator

from iglu_clarifier.scene.frame import Point
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Scene, colors_by_cell
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.carrier import Carrier
from iglu_clarifier.sim.piece import Piece
from iglu_clarifier.sim.stock import Stock
from iglu_clarifier.sim.survey import discrepancy


class Build:
    """New blocks come from the supply, and removed ones go to the bin."""

    def __init__(self, carrier: Carrier, stock: Stock, scene: Scene, plan: Operations) -> None:
        self._carrier, self._stock, self._plan = carrier, stock, plan
        self._expected = colors_by_cell(scene)
        carrier.obstacles = lambda: map(layout.FRAME.center_of, self._expected)

    def run(self) -> Iterator[None]:
        """Yields each time that an edit is done."""
        self._verify()
        if self._carrier.held is not None:  # The last goal was stopped in mid-carry.
            self._carrier.discard()
        for step in self._plan:
            if step.before is None:
                self._fetch(step.block.color)
            else:
                self._pick(step.before)
                if step.after is None:
                    self._carrier.discard()
                    self._verify()
                yield
            if step.after is not None:
                self._place(step.after)
                yield
        self._carrier.go_home()
        self._stock.refill()
        self._verify()

    def _fetch(self, color: str) -> None:
        carrier = self._carrier
        carrier.tell(f"fetching {color}")
        self._stock.refill()
        carrier.hover_over(layout.SUPPLY[color])
        carrier.pick(layout.SUPPLY[color])

    def _place(self, block: Block) -> None:
        carrier, color, cell, center = self._carrier, block.color, block.cell, _center(block)
        carrier.tell(f"placing {color} at {cell}")
        carrier.hover_over(center)
        self._verify()
        carrier.set_down(center)
        self._expected[cell] = color
        self._verify(placed=cell)

    def _pick(self, block: Block) -> None:
        carrier, color, cell, center = self._carrier, block.color, block.cell, _center(block)
        carrier.tell(f"removing {color} from {cell}")
        carrier.hover_over(center)
        # A person may have set the block down askew. Its height is known better than it is seen.
        seen = next(b for b in self._verify() if layout.FRAME.cell_at(b.position) == cell)
        target = (seen.position[0], seen.position[1], center[2])
        carrier.hover_over(target)
        carrier.pick(target)
        del self._expected[cell]

    def _verify(self, placed: Cell | None = None) -> list[Piece]:
        return self._carrier.see(lambda seen: discrepancy(seen, self._expected, placed))


def _center(block: Block) -> Point:
    return block.position or layout.FRAME.center_of(block.cell)
