"""Serves the page from a thread of its own, so that a busy model never delays a stop."""

from __future__ import annotations

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from iglu_clarifier.console.access import Access
from iglu_clarifier.console.handlers import Site, application
from iglu_clarifier.console.orders import Editor, Robot
from iglu_clarifier.console.voice import Voice
from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.settings import Serving

_log = logging.getLogger(__name__)
# No route takes a body.
_MAX_BODY_BYTES = 1024
_IDLE_SECONDS = 30
# For the last changes to reach the pages before the server ends.
_LAST_WORDS_SECONDS = 0.1


@contextmanager
def serving(robot: Robot, editor: Editor | None, where: Serving) -> Iterator[str]:
    """Serve until the block ends. Gives the page's address, with its token."""
    site = Site(robot, editor, Access(where.host), Voice(where.whisper, robot))
    try:
        sockets = bind_sockets(where.port, where.host)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"cannot listen on {quoted(where.host)}, port {where.port}: "
            f"{getattr(error, 'strerror', error)}. Stop the other console, or give --port 0 "
            "(the parameter port on a node) for a free one"
        ) from error
    if not site.access.is_private:
        _log.warning("the console is open to the network, and its traffic is not encrypted")
    loop, ending = asyncio.new_event_loop(), asyncio.Event()

    def wake_sockets() -> None:
        for each in site.sockets:
            each.changed.set()

    def on_change() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(wake_sockets)

    robot.board.on_change = on_change
    thread = threading.Thread(
        target=loop.run_until_complete, args=[_serve(site, sockets, ending)], daemon=True
    )
    thread.start()
    try:
        yield f"http://{_shown(where.host)}:{sockets[0].getsockname()[1]}/?token={site.access.token}"
    finally:
        loop.call_soon_threadsafe(ending.set)
        thread.join()
        loop.close()


async def _serve(site: Site, sockets: list[socket.socket], ending: asyncio.Event) -> None:
    server = HTTPServer(
        application(site), max_body_size=_MAX_BODY_BYTES, idle_connection_timeout=_IDLE_SECONDS
    )
    server.add_sockets(sockets)
    telling = asyncio.create_task(site.voice.keep_telling())
    await ending.wait()
    telling.cancel()
    server.stop()
    await asyncio.sleep(_LAST_WORDS_SECONDS)
    for each in list(site.sockets):
        each.close()
        each.on_close()
    await server.close_all_connections()
    await asyncio.sleep(_LAST_WORDS_SECONDS)


def _shown(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host
