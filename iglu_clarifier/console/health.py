"""The nodes' health, from what they last said on /diagnostics. Times are steady seconds."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from iglu_clarifier.settings import DEVICES, NODES

# A node reports every second.
_SILENCE_SECONDS = 4.0
_LEVELS = {b"\x00": "ok", b"\x01": "warn"}
_LOADING = "loading"


class NodeHealth:
    def __init__(self, namespace: str) -> None:
        prefix = f"iglu_clarifier: {namespace.rstrip('/')}/"
        self._nodes = {prefix + node: node for node in (*NODES, *DEVICES)}
        self._latest: dict[str, tuple[float, dict[str, Any]]] = {}

    def hear(self, message: Any, now: float) -> None:
        """Takes a DiagnosticArray, which may be about anything."""
        for status in message.status:
            if node := self._nodes.get(status.name):
                values = {each.key: each.value for each in status.values}
                level = _LEVELS.get(status.level, "error")
                self._latest[node] = (now, _row(node, level, status.message, values))

    def parts(self, running: Collection[str], now: float) -> dict[str, Any]:
        """For the board. `running` names the nodes that are in the graph."""
        known = [*NODES, *(node for node in DEVICES if node in self._latest)]
        rows = {node: self._current(node, node in running, now) for node in known}
        clarifier = rows["clarifier"]["values"]
        if arm := clarifier.get("executor"):
            level, summary = ("ok", "ready") if arm == "up" else ("error", "not running")
            rows["robot"] = _row("robot", level, summary, {})
        loads = rows["generator"]["summary"] == _LOADING
        age = clarifier.get("scene_age_s", "none")
        return {
            "health": list(rows.values()),
            "scene_age": None if age == "none" else age,
            "loading": "The generator node is loading the models" if loads else None,
        }

    def commands_waiting(self, now: float) -> bool:
        values = self._current("clarifier", True, now)["values"]
        return bool(values.get("commands_waiting", "0") != "0")

    def _current(self, node: str, is_running: bool, now: float) -> dict[str, Any]:
        at, row = self._latest.get(node, (-_SILENCE_SECONDS, _row(node, "warn", _LOADING, {})))
        # A node says nothing while it loads.
        if now - at < _SILENCE_SECONDS or (is_running and row["summary"] == _LOADING):
            return row
        silence = f"silent for {now - at:.0f} s" if is_running else "not running"
        return _row(node, "error", silence, {})


def _row(name: str, level: str, summary: str, values: dict[str, str]) -> dict[str, Any]:
    return {"name": name, "level": level, "summary": summary, "values": values}
