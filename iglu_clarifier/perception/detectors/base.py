"""What every kind of detector gives."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.labels import Label, Labels
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.settings import Detecting, Placement


class MovedError(InputError):
    """The camera has moved, so every pose that it has lately given is in doubt."""


@dataclass
class Frame:
    """Every block in view."""

    # 0 stands for the time of arrival.
    stamp: float
    detections: list[Detection] = field(default_factory=list)
    # Why each other object was left out.
    skipped: list[str] = field(default_factory=list)
    # Those of them that have no known colour, and may yet be in the way.
    obstacles: list[Detection] = field(default_factory=list)
    # The frame_id of the camera whose view this is; empty if it is all that is known.
    camera: str = ""

    def add(self, class_name: str, detection: Detection) -> None:
        """As a block if its class has a colour, and otherwise as an obstacle."""
        known = isinstance(detection.color, Label) and detection.color.color
        if not known:
            self.skipped.append(f"the class {quoted(class_name)} has no colour in blocks.classes")
        (self.detections if known else self.obstacles).append(detection)


class Detector(ABC):
    """Reads one type of message, by its field names, so that a bag's messages will do too."""

    message_type: ClassVar[str]
    # Whether a message holds changes, so that none may be skipped.
    sends_changes: ClassVar[bool] = False
    # Whether its topic carries other things too, so that finding the topic says nothing.
    shares_topic: ClassVar[bool] = False

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.settings, self.grid = Detecting.of(values), Placement.of(values)
        if len(offset := self.settings.offset) != 3 or not math.isfinite(sum(offset)):
            raise InputError(f"blocks.offset must be three numbers in metres, not {quoted(offset)}")
        self.labels = Labels(read_vocabulary(values.get("vocabulary")), self.settings.classes)

    @property
    def next_expiry(self) -> float:
        """When something that it has reported lapses with no further message."""
        return math.inf

    @abstractmethod
    def read(self, message: Any, now: float) -> Frame | None:
        """All that is in view once this message has come; None if it is about something else.

        Raises InputError past a limit.
        """

    def is_sure(self, score: float, frame: Frame) -> bool:
        """Whether a detection scores enough. If not, the frame says so."""
        if score >= self.settings.min_score:
            return True
        hint = "" if score else "; set that to 0 if the detector gives no scores"
        frame.skipped.append(f"a detection has no class with a score of blocks.min_score{hint}")
        return False


def pose_of(message: Any) -> Pose:
    return Pose.of(message.position, message.orientation)


def size_of(vector: Any) -> Point:
    return (vector.x, vector.y, vector.z)
