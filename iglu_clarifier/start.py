"""Starts a node so that Ctrl-C ends it quietly even while its modules are being imported."""

from __future__ import annotations

import os
import signal
import sys
from importlib import import_module


def start(module: str) -> None:
    """`module` is such as "nodes.ranker"."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    main = import_module(f"iglu_clarifier.{module}").main
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    main()


if __name__ == "__main__":
    start(sys.argv.pop(1))
