"""Tells a restarted action server from the one before it."""

from __future__ import annotations

from typing import Any


def server_identity(node: Any, action: str) -> frozenset[bytes]:
    """A killed server stays in the graph for a while, but its successor adds a new identity."""
    status = node.resolve_topic_name(f"{action}/_action/status")
    return frozenset(bytes(info.endpoint_gid) for info in node.get_publishers_info_by_topic(status))
