"""Which objects there are, according to a run of noisy frames.

A believed object never jumps. One that is moved goes out of sight, a candidate turns up
elsewhere, and identities.py finds that the two are one.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.identities import Identities
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.perception.layouts import Layout
from iglu_clarifier.perception.matching import SpatialIndex, Target, match
from iglu_clarifier.perception.tracked_object import STREAM_GAP, State, Track
from iglu_clarifier.settings import Filtering

# A block that turns up this near a candidate of its kind may be that one, on the move.
_STRIDE_CELLS = 3
_MOST_RIVALS = 16
_REFINING_SECONDS = 2.0


class Tracker:
    def __init__(self, layout: Layout, filtering: Filtering) -> None:
        self.layout, self.tracks = layout, list[Track]()
        self.identities = Identities(layout, filtering.memory)
        self._seconds, self.under_stacks = filtering.settle_time, filtering.remember_hidden
        self.frames_needed = filtering.settle_frames if self._seconds else 1
        self.memory = filtering.memory if self._seconds else 0.0
        # While this is set, unseen objects do not age, and only a move changes a pose.
        self.holding = False
        self._frame, self._time, self._refined_at = 0, math.inf, -math.inf
        self._shown: list[Track] = []

    @property
    def unsettled_since(self) -> float:
        return min((track.unsettled_since for track in self.tracks), default=math.inf)

    def update(
        self,
        detections: Sequence[Detection],
        unlocated: Counter[Label],
        camera: str,
        live: Collection[str],
        now: float,
    ) -> list[tuple[Detection, str]]:
        """Take a frame of one of the `live` cameras. Returns what was left out, and why.

        `unlocated` counts the objects that were seen with no pose, as when depth fails.
        """
        self._frame += 1
        shown, left_out = self._see(detections, camera, now)
        unseen = [t for t in self.tracks if t.frame != self._frame and t.state is not State.GONE]
        vouched = self._vouched_for([t for t in unseen if t.in_scene], shown, unlocated)
        for track in unseen:
            track.cameras.intersection_update(live)
            if track in vouched:
                track.keep()
            elif camera in track.cameras or not track.cameras:
                track.miss(camera, now)
            if track.state is State.PRESENT and self._has_vanished(track, now):
                self._hide(track)
        self._carry_motion(shown, unseen)
        rested = {t: t.frames_at_rest(self.frames_needed, self._seconds) for t in shown}
        self._believe({track: frames for track, frames in rested.items() if frames}, now)
        self._refine(now)
        self._forget(now, 0.0 if self.holding else min(max(now - self._time, 0.0), STREAM_GAP))
        self._shown, self._time = shown, now
        return left_out

    def take_latest(self, least_frames: int, at_its_word: bool, now: float) -> None:
        """No more frames are coming, so believe the last wherever it has this much support.

        With `at_its_word`, what the last frame lacks is removed and not hidden.
        """
        arrived = {}
        for track in [t for t in self.tracks if t.unsettled_since < math.inf]:
            if track.cameras:
                strays = track.pose_filter.strays if track.pose_filter else 0
                frames = track.hits if track.state is State.CANDIDATE else strays
                if frames >= least_frames:
                    still = track.pose_filter is None or track.pose_filter.is_still(frames)
                    arrived[track] = frames if still else 1
                track.missed_at = math.inf
            elif track.state is State.CANDIDATE:
                track.state = State.GONE
            elif track.misses >= least_frames:
                self._hide(track)
        if at_its_word:
            self.remove(track for track in self.tracks if track.state is State.HIDDEN)
        self._believe(arrived, now)
        self._forget(now, 0.0)

    def is_awaited(self, track: Track) -> bool:
        """Whether it has been hidden so briefly that it is likely to show again."""
        return track.state is State.HIDDEN and track.unseen_for < self.memory

    def remove(self, tracks: Iterable[Track]) -> None:
        for track in tracks:
            track.state = State.GONE

    def _see(
        self, detections: Sequence[Detection], camera: str, now: float
    ) -> tuple[list[Track], list[tuple[Detection, str]]]:
        layout, known = self.layout, [t for t in self.tracks if t.state is not State.GONE]
        targets = [
            Target(t.kind, t.believed.position, layout.reach(t.believed), t.in_scene) for t in known
        ]
        found = match([(seen.kind, seen.position) for seen in detections], targets)
        shown, doubtful, left_out = [], [], []
        for index, seen in enumerate(detections):
            track = known[found[index]] if index in found else None
            if track is not None and track.in_scene:
                track.see(seen, camera, self._frame, now)
                shown.append(track)
            else:
                doubtful.append((track, seen))
        crowd = self._crowd(shown if doubtful else ())
        for track, seen in sorted(doubtful, key=lambda pair: pair[0] is None):
            try:
                layout.check(seen)
                if self._is_double(seen, crowd):
                    continue
            except InputError as error:
                left_out.append((seen, str(error)))
                continue
            if track is None:
                self.tracks.append(track := Track(seen, layout, now))
            else:
                self._renew(track, now)
            track.see(seen, camera, self._frame, now)
            crowd.add(seen.position, track)
            shown.append(track)
        for track in shown:
            if track.rivals:
                track.rivals = [other for other in track.rivals if other.frame != self._frame]
        return shown, left_out

    def _is_double(self, seen: Detection, crowd: SpatialIndex[Track]) -> bool:
        """Whether this frame has shown the object already. Raises if another is in its space."""
        for other in crowd.near(seen.position):
            if self.layout.clash(seen, other.latest) or self.layout.clash(seen, other.believed):
                if other.believed.label == seen.label:
                    return True
                raise InputError(f"two blocks are in the cell {self.layout.cell_of(seen)}")
        return False

    def _renew(self, candidate: Track, now: float) -> None:
        """Cameras that share a frame_id show as objects that are never in one frame."""
        if candidate.frame < self._frame - 1:
            rivals = self._shown[:_MOST_RIVALS] if candidate.rivals is None else candidate.rivals
            candidate.rivals = [
                other
                for other in rivals
                if candidate.frame < other.frame < self._frame and self._are_two(candidate, other)
            ]
        if not candidate.is_contending:
            candidate.restart(now)

    def _are_two(self, one: Track, other: Track) -> bool:
        cells = math.dist(one.believed.position, other.believed.position) / self.layout.cell_size
        return cells > _STRIDE_CELLS or (
            one.kind != other.kind and not self.layout.clash(one.believed, other.believed)
        )

    def _vouched_for(
        self, unseen: Sequence[Track], shown: Sequence[Track], unlocated: Counter[Label]
    ) -> set[Track]:
        """Those that were seen with no pose, or that are under an object in sight."""
        vouched = set()
        for track in unseen if unlocated else ():
            if unlocated[track.believed.label] > 0:
                unlocated[track.believed.label] -= 1
                vouched.add(track)
        rest = [t for t in unseen if self.under_stacks and not t.leaving and t not in vouched]
        tops = [*shown, *vouched]
        while rest and tops:
            is_covered = self.layout.under([track.believed for track in tops])
            tops = [track for track in rest if is_covered(track.believed)]
            vouched.update(tops)
            rest = [track for track in rest if track not in vouched]
        return vouched

    def _has_vanished(self, track: Track, now: float) -> bool:
        if track.cameras or track.misses < self.frames_needed:
            return False
        # It may be in the view of a slow camera only.
        usual = 1.5 * track.gap if self._seconds and track.gap <= STREAM_GAP else 0.0
        return now - track.missed_at >= self._seconds and now - track.seen_at >= usual

    def _hide(self, track: Track) -> None:
        track.state = State.HIDDEN if self.memory and not track.leaving else State.GONE

    def _carry_motion(self, shown: Sequence[Track], unseen: Sequence[Track]) -> None:
        """A block on the move is a chain of candidates, which is one change."""
        new = [t for t in shown if t.state is State.CANDIDATE and t.hits == 1]
        left = [t for t in unseen if t.state is State.CANDIDATE and t.frame == self._frame - 1]
        stride = _STRIDE_CELLS * self.layout.cell_size
        targets = [Target(t.kind, t.believed.position, stride) for t in left]
        for here, there in match([(t.kind, t.believed.position) for t in new], targets).items():
            new[here].since = left[there].since

    def _believe(self, arrived: dict[Track, int], now: float) -> None:
        """`arrived` has how many frames show each in its new pose."""
        crowd = self._crowd(t for t in self.tracks if t.in_scene) if arrived else self._crowd(())
        for track, frames in arrived.items():
            if track.state is State.GONE:
                continue
            began = track.first_frame
            track.settle(frames)
            near = (t for t in crowd.near(track.believed.position) if t.in_scene and t is not track)
            in_the_way = [
                other for other in near if self.layout.clash(track.believed, other.believed)
            ]
            if any(other.frame >= began for other in in_the_way):
                track.state = State.GONE
                continue
            self.remove(in_the_way)
            crowd.add(track.believed.position, track)
        self.identities.update(self.tracks, now)

    def _refine(self, now: float) -> None:
        """All poses improve at once, so that the scene changes once."""
        if self.holding or now - self._refined_at < _REFINING_SECONDS:
            return
        self._refined_at = now
        resting = [
            t for t in self.tracks if t.in_scene and t.pose_filter and not t.pose_filter.strays
        ]
        if any(track.pose_filter and track.pose_filter.has_drifted for track in resting):
            for track in resting:
                track.refine()

    def _forget(self, now: float, elapsed: float) -> None:
        crowded = len(self.tracks) > 2 * self.layout.most_objects
        full = sum(track.in_scene for track in self.tracks) > self.layout.most_objects

        def stays(track: Track) -> bool:
            if track.state is State.CANDIDATE:
                brief = crowded or not self._seconds or now - track.seen_at > STREAM_GAP
                return bool(track.cameras) or not brief
            if track.state is not State.PRESENT:
                track.unseen_for += elapsed
                # Time alone does not show that a hidden object has gone: a hand may rest on it.
                kept = track.state is State.HIDDEN and not full
                return bool(track.name) and not crowded and (kept or track.unseen_for < self.memory)
            return True

        self.tracks[:] = filter(stays, self.tracks)

    def _crowd(self, tracks: Iterable[Track]) -> SpatialIndex[Track]:
        crowd = SpatialIndex[Track](self.layout.cell_size)
        for track in tracks:
            crowd.add(track.believed.position, track)
        return crowd
