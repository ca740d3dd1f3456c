"""The table with a feeder, whose blocks stand in cells."""

import math

from iglu_clarifier.sim import layout
from iglu_clarifier.sim.layout import FRAME
from sim.placement import UNMOVED
from sim.table import Table

QUARTER_CELL = FRAME.cell_size / 4


def cells(text):
    """From such as "red 0 0 0, blue 0 0 1"."""
    blocks = (block.split() for block in text.split(",") if block.strip())
    return {tuple(map(int, cell)): color for color, *cell in blocks}


class Grid(Table):
    def lay_out(self, scene, noise=0.0, dropout=0.0, confirm="doubt"):
        """Clear the grid and the bin, set up `scene`, and start the dialogue afresh."""
        self._clear(lambda block: not _is_in_supply(block.position, block.color))
        # Where a person last put each block.
        self._laid = {}
        for cell in sorted(scene, key=lambda cell: cell[2]):
            self.put(scene[cell], cell)
        self._start_afresh(noise, dropout, confirm)
        self.wait_until_seen(scene)

    def build(self, words, scene):
        """Gives an order that should leave `scene`. Returns the verdict that sent the goal."""

        def is_right(plan):
            after = {FRAME.cell_at(block.position): block.color for block in self.now.on_grid}
            for edit in plan:
                after[edit.cell.x, edit.cell.y, edit.cell.z] = edit.op == "place" and edit.color
            return {cell: color for cell, color in after.items() if color} == scene

        return self.order(words, is_right)

    def put(self, color, cell):
        self._laid[self.hand.add(color, FRAME.center_of(cell))] = FRAME.center_of(cell)

    def move(self, source, target):
        (block,) = self.now.near(FRAME.center_of(source), QUARTER_CELL)
        self.hand.move(block.id, FRAME.center_of(target))
        self._laid[block.id] = FRAME.center_of(target)

    def wait_until_seen(self, scene):
        def seen():
            return [
                {(b.cell.x, b.cell.y, b.cell.z): b.color for b in latest.blocks}
                for latest in self.person.scenes[-1:]
            ]

        self.person.wait_for("the clarifier to see the scene", lambda: seen() == [scene])

    def wait_until_carrying(self, standing):
        """Until that many blocks stand on the grid, and the next has left the supply."""

        def carrying():
            now = self.now
            held = now.held
            lifted = held and held.position[2] > layout.BLOCK_HEIGHT
            return lifted and held.id not in self._laid and len(now.on_grid) == standing and held

        return self.person.wait_for("a block in the gripper", carrying)

    def judge(self, scene):
        """Asserts that `scene` stands, by the simulator's poses. Returns the worst error."""
        self.pass_time(0.5)
        blocks = self.now.on_grid
        assert sorted((FRAME.cell_at(b.position), b.color) for b in blocks) == sorted(scene.items())
        errors = [math.dist(b.position, FRAME.center_of(FRAME.cell_at(b.position))) for b in blocks]
        assert max(errors, default=0) < QUARTER_CELL
        for block in blocks:
            if block.id not in self._laid:
                assert _is_in_supply(self._origins[block.id], block.color)
        now = {block.id: block for block in self.now.blocks}
        for name, laid in self._laid.items():
            if scene.get(FRAME.cell_at(laid)) == now[name].color:
                assert math.dist(now[name].position, laid) < UNMOVED
            else:
                assert now[name].id in {b.id for b in blocks} or layout.is_in_bin(
                    now[name].position
                )
        return max(errors, default=0)


def _is_in_supply(position, color):
    return color in layout.SUPPLY and math.dist(position, layout.SUPPLY[color]) < UNMOVED
