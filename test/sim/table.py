"""A person at the simulated table, who lays out blocks and knows where they truly are."""

import math

from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter

from iglu_clarifier.sim import layout
from iglu_clarifier.sim.gazebo.client import Commands
from iglu_clarifier.sim.layout import FRAME
from iglu_clarifier.sim.world import Hand, Watcher

QUARTER_CELL = FRAME.cell_size / 4
UNMOVED = 0.001


def cells(text):
    """From such as "red 0 0 0, blue 0 0 1"."""
    blocks = (block.split() for block in text.split(",") if block.strip())
    return {tuple(map(int, cell)): color for color, *cell in blocks}


class Table:
    def __init__(self, person):
        self.person, self.commands = person, Commands()
        self.hand = Hand(self.commands)
        # Where each block first appeared, and where a person last put it.
        self._origins, self._laid = {}, {}
        self._watcher = Watcher(self._note_origins)
        self._states = person.create_client(ChangeState, "clarifier/change_state")
        self._settings = person.create_client(SetParameters, "perception/set_parameters")
        person.wait_for("the simulator", lambda: self.now)

    @property
    def now(self):
        return self._watcher.latest

    def close(self):
        self._watcher.close()
        self.commands.close()

    def lay_out(self, scene, noise=0.0, dropout=0.0):
        """Clear the grid and the bin, set up `scene`, and start the dialogue afresh."""
        self._change_state("DEACTIVATE", "CLEANUP")
        self.pass_time(1.0)
        for block in self.now.blocks:
            if self._is_loose(block):
                self.hand.remove(block.id)
        self.pass_time(0.2)
        self._laid = {}
        for cell in sorted(scene, key=lambda cell: cell[2]):
            self.put(scene[cell], cell)
        values = {"noise": noise, "dropout": dropout}
        request = SetParameters.Request(
            parameters=[Parameter(k, value=v).to_parameter_msg() for k, v in values.items()]
        )
        assert all(each.successful for each in self.person.call(self._settings, request).results)
        self.pass_time(0.5)
        self.person.scenes.clear()
        self._change_state("CONFIGURE", "ACTIVATE")
        self.wait_until_seen(scene)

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
            held = now.at_cup
            lifted = held and held.position[2] > layout.BLOCK_HEIGHT
            return lifted and held.id not in self._laid and len(now.on_grid) == standing and held

        return self.person.wait_for("a block in the gripper", carrying)

    def pass_time(self, seconds):
        end = self.now.time + seconds
        self.person.wait_for("simulated time", lambda: self.now.time >= end)

    def judge(self, scene):
        """Asserts that `scene` stands, by the simulator's poses. Returns the worst error."""
        self.pass_time(0.5)
        blocks = self.now.on_grid
        assert sorted((FRAME.cell_at(b.position), b.color) for b in blocks) == sorted(scene.items())
        errors = [math.dist(b.position, FRAME.center_of(FRAME.cell_at(b.position))) for b in blocks]
        assert max(errors, default=0) < QUARTER_CELL
        for block in blocks:
            if block.id not in self._laid:
                assert math.dist(self._origins[block.id], layout.SUPPLY[block.color]) < UNMOVED
        positions = {block.id: block.position for block in self.now.blocks}
        for name, laid in self._laid.items():
            assert math.dist(positions[name], laid) < UNMOVED or layout.is_in_bin(positions[name])
        return max(errors, default=0)

    def _is_loose(self, block):
        held = self.now.at_cup
        in_supply = math.dist(block.position, layout.SUPPLY[block.color]) < UNMOVED
        return not in_supply and (held is None or held.id != block.id)

    def _note_origins(self, snapshot):
        for block in snapshot.blocks:
            self._origins.setdefault(block.id, block.position)

    def _change_state(self, *names):
        for name in names:
            transition = Transition(id=getattr(Transition, f"TRANSITION_{name}"))
            request = ChangeState.Request(transition=transition)
            assert self.person.call(self._states, request).success
