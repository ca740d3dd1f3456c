"""Parses the command line, runs the subcommand, and turns errors into one line."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from iglu_clarifier.cli.arguments import argument_parser
from iglu_clarifier.errors import ClarifierError, printable

_INTERRUPTED = 130
_EXTRAS = {"cv2": "camera", "trimesh": "camera", "mujoco": "arm", "ompl": "arm", "toppra": "arm"}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = argument_parser().parse_args(argv)
    log = logging.getLogger("iglu_clarifier")
    log.setLevel(logging.INFO)
    log.handlers, log.propagate = [logging.StreamHandler()], False
    try:
        return int(import_module(f"{__package__}.{arguments.subcommand}").run(arguments))
    except BrokenPipeError:
        # Without this, flushing stdout at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ClarifierError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        fix = f"in the package's folder, run pip install '.[{_EXTRAS[error.name]}]'"
        print(f"error: {error.name} is missing: {fix}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
