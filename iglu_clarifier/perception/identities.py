"""Names objects, and finds those that were moved while out of sight."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

from iglu_clarifier.perception.layouts import Layout
from iglu_clarifier.perception.matching import Target, match
from iglu_clarifier.perception.tracked_object import State, Track

_ANYWHERE_CELLS = 200


class Identities:
    def __init__(self, layout: Layout, memory: float) -> None:
        self._layout, self._memory, self._numbers = layout, memory, count(1)
        # While the robot works, what turns up is what it carried or what it fetched.
        self.robot_at_work = False

    def update(self, tracks: Sequence[Track], now: float) -> None:
        if unnamed := [track for track in tracks if track.in_scene and not track.name]:
            taken = {track.name for track in tracks}
            guessed = [t for t in tracks if t.came_from and now - t.came_from[1] <= self._memory]
            for track in unnamed:
                track.rename(self.new_name(taken, "" if track.id_changes else track.detector_id))
                taken.add(track.name)
                self._correct_guess(track, guessed)
        missing: dict[Hashable, list[Track]] = defaultdict(list)
        for track in tracks:
            lost = track.name and track.state in (State.HIDDEN, State.GONE)
            if lost and (track.leaving or not self.robot_at_work):
                missing[track.kind].append(track)
        for kind, lost_ones in missing.items():
            earliest = min(track.seen_at for track in lost_ones)
            present = (t for t in tracks if t.born > earliest and t.state is State.PRESENT)
            if arrivals := [track for track in present if track.kind == kind]:
                self._pair(lost_ones, arrivals, now)

    def new_name(self, taken: set[str], wanted: str = "") -> str:
        while not wanted or wanted in taken:
            wanted = f"object_{next(self._numbers)}"
        return wanted

    def _pair(self, missing: list[Track], arrivals: list[Track], now: float) -> None:
        """While more are missing than have turned up, any of them may be merely hidden."""
        by_id = {t.detector_id: t for t in arrivals if t.detector_id and not t.id_changes}
        for old in [t for t in missing if not t.id_changes and t.detector_id in by_id]:
            if (new := by_id.pop(old.detector_id, None)) and new.born > old.seen_at:
                _succeed(old, new, now)
                missing.remove(old)
                arrivals.remove(new)
        latest = max((track.born for track in arrivals), default=-math.inf)
        missing = [track for track in missing if track.seen_at < latest]
        if len(missing) > len(arrivals):
            missing = [track for track in missing if track.state is State.GONE]
        reach = _ANYWHERE_CELLS * self._layout.cell_size
        if len(missing) <= len(arrivals):
            targets = [Target("", track.believed.position, reach) for track in arrivals]
            for here, there in match([("", t.believed.position) for t in missing], targets).items():
                if arrivals[there].born > missing[here].seen_at:
                    _succeed(missing[here], arrivals[there], now)

    def _correct_guess(self, new: Track, guessed: Sequence[Track]) -> None:
        """An object that shows again where it vanished had not been moved."""
        for other in guessed:
            if other.came_from is None or other.kind != new.kind or not other.in_scene:
                continue
            if (
                math.dist(other.came_from[0], new.believed.position)
                < self._layout.reach(new.believed) / 2
            ):
                swap_names(new, other)
                new.born, other.born, other.came_from = other.born, new.born, None
                return


def swap_names(one: Track, other: Track) -> None:
    name = one.name
    one.rename(other.name)
    other.rename(name)


def _succeed(old: Track, new: Track, now: float) -> None:
    new.rename(old.name)
    new.born, new.came_from, new.leaving = old.born, (old.believed.position, now), old.leaving
    old.state, old.name = State.GONE, ""
