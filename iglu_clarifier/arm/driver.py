"""What an arm's driver and its camera must offer. Only `wait` may block."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Protocol

from iglu_clarifier.arm.joint_history import JointState
from iglu_clarifier.arm.timing import Trajectory
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block

Status = Literal["running", "succeeded", "rejected", "aborted", "lost"]


class Command(Protocol):
    """One goal for a controller."""

    @property
    def status(self) -> Status: ...

    @property
    def message(self) -> str:
        """The controller's own words on a failure."""

    def cancel(self) -> None: ...


class Driver(Protocol):
    def now(self) -> float: ...

    def wait(self) -> None:
        """Until there may be news, and for no more than a few hundredths of a second."""

    def joint(self, name: str) -> JointState | None: ...

    def follow(self, trajectory: Trajectory) -> Command:
        """It takes the place of the running one."""

    def move_fingers(self, position: float) -> Command: ...

    def suck(self, on: bool) -> Command: ...

    def has_vacuum(self) -> bool | None:
        """None without a sensor."""

    def is_told_to_wait(self) -> bool:
        """Whether someone is speaking, perhaps "stop". Raises if that is never settled."""

    def obstacles(self) -> Sequence[Cell]:
        """The cells in which the clarifier now shows something that is no block."""

    def objects(self) -> Sequence[Block] | None:
        """What the clarifier shows on the table now; None if it has shown nothing."""
