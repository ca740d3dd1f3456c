"""Opens the page in the user's browser."""

from __future__ import annotations

import html
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def opened(address: str) -> Iterator[None]:
    """Open `address` by way of a private file, which lasts as long as the block.

    The address holds the token, and every user of the machine can read a browser's arguments.
    """
    with tempfile.TemporaryDirectory(prefix="iglu_clarifier_") as folder:
        page = Path(folder, "console.html")
        page.touch(0o600)
        page.write_text(
            f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">', "utf-8"
        )
        # Opening waits for some browsers to end.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
