"""Compares the table with what a plan should have left."""

from __future__ import annotations

from collections.abc import Iterable

from iglu_clarifier.english import listed
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.identities import swap_names
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.perception.tracked_object import State, Track
from iglu_clarifier.perception.tracker import Tracker
from iglu_clarifier.scene.description import name_objects
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import cell_center
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations, net_change


class BuildCheck:
    """Made when the robot sets out, so that what it takes away is not taken to be hidden."""

    def __init__(self, plan: Operations, tracker: Tracker, frame: GridFrame) -> None:
        self.plan, self._tracker, self._frame = plan, tracker, frame
        # Where objects are to end up, and the places that they are to leave.
        change = net_change(plan)
        self._taken = [step.before for step in change if step.before]
        placed = (step.after for step in change if step.after)
        self._placed = sorted(placed, key=lambda block: -(block.position or block.cell)[2])
        taken, self._bystanders = set(map(_key, self._taken)), dict[str, Block]()
        for track in tracker.tracks:
            if track.in_scene and _key(track.block) in taken:
                track.leaving = True
            elif track.state is State.PRESENT:
                self._bystanders[track.name] = track.block
        tracker.identities.robot_at_work = True

    def account_for_plan(self, now: float) -> None:
        """The robot says that it has succeeded. Fill in what the cameras cannot show of that."""
        named = {track.name: track for track in self._tracker.tracks}
        found = self._find(self._placed, may_roll=True)
        tops = [track.believed for track in self._present()]
        for block in self._placed:
            carried = named.get(str(block.id)) if block.id is not None else None
            if track := found.get(block):
                if carried and carried is not track and track.name not in self._bystanders:
                    swap_names(track, carried)
                    named |= {track.name: track, carried.name: carried}
                    if not carried.in_scene:
                        carried.name = ""
            elif carried is None or not carried.in_scene:
                track = self._presume(block, carried, tops, now)
            if track:
                track.born, track.came_from, track.leaving = -1.0, None, False

    def differences(self) -> str:
        """What is not as planned, such as "the red block is still there". Empty if all is."""
        found, layout = self._find(self._placed, may_roll=True), self._tracker.layout
        explained = set(found.values())
        left = [e for e, track in self._find(self._taken).items() if track not in explained]
        unmoved = {block.id for block in left} - {None}
        absent = [block for block in self._placed if block not in found and block.id not in unmoved]
        boxes = [track.believed for track in self._present()]
        moved = [
            before
            for track in self._present()
            if (before := self._bystanders.get(track.name)) and track not in explained
            if not layout.is_at(track.believed, before, boxes)
        ]
        sentences = (
            (absent, "I do not see {} where it should be", "I do not see {} where they should be"),
            (left, "{} is still there", "{} are still there"),
            (moved, "{} has moved", "{} have moved"),
        )
        said = [
            (many if items[1:] else one).format(name_objects(items))
            for items, one, many in sentences
            if items
        ]
        return listed(said, "and")

    def close(self) -> None:
        for track in self._tracker.tracks:
            if track.leaving and not track.in_scene:
                track.name = ""
            track.leaving = False

    def _present(self) -> list[Track]:
        return [track for track in self._tracker.tracks if track.state is State.PRESENT]

    def _find(self, blocks: Iterable[Block], may_roll: bool = False) -> dict[Block, Track]:
        """The object in each place that has one, each object once. In a bowl it `may_roll`."""
        present, layout, found = self._present(), self._tracker.layout, {}
        boxes, by_label = [track.believed for track in present], dict[object, list[Track]]()
        for track in present:
            by_label.setdefault(self._shelf(track.block), []).append(track)
        for block in blocks:
            tracks = by_label.get(self._shelf(block), [])
            tracks.sort(key=lambda track: (track.name != block.id, track.name in self._bystanders))
            others = boxes if may_roll else ()
            if there := next((t for t in tracks if layout.is_at(t.believed, block, others)), None):
                found[block] = there
                tracks.remove(there)
        return found

    def _shelf(self, item: Block) -> object:
        """Only items that agree in this can be one object in one place."""
        return item.color, item.shape, self._tracker.layout.snaps and item.cell

    def _presume(
        self, block: Block, carried: Track | None, tops: list[Detection], now: float
    ) -> Track | None:
        """It is there if something stands on it. One that was carried off is at least hidden."""
        tracker, side = self._tracker, self._frame.cell_size
        center, yaw = block.position or cell_center(block.cell, side), block.yaw or 0.0
        seen = carried.latest if carried else Detection("", "", center, size=(side, side, side))
        turn = Pose.upright(center, self._frame.yaw + yaw).orientation
        label = Label(block.color, block.shape)
        box = seen._replace(color=label, position=center, orientation=turn, yaw=yaw)
        covered = tracker.under_stacks and tracker.layout.under(tops)(box)
        if not (covered or (carried and tracker.memory)) or any(
            track.in_scene and tracker.layout.clash(box, track.believed) for track in tracker.tracks
        ):
            return None
        track = Track(box, tracker.layout, now)
        track.state = State.PRESENT if covered else State.HIDDEN
        track.rename(
            carried.name
            if carried
            else tracker.identities.new_name({t.name for t in tracker.tracks})
        )
        if carried:
            carried.name, track.seen_at = "", carried.seen_at
        tracker.tracks.append(track)
        if covered:
            tops.append(box)
        return track


def _key(item: Block) -> object:
    return item.cell if item.id is None else item.id
