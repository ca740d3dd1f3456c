"""One file for each kind of step. Its STEPS gives the function that runs each type."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.plugins import gather

RUNNERS: dict[type, Callable[[Workspace, Any], None]] = gather(__name__, "STEPS")
