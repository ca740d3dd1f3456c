"""The console's routes: the page, its files, the saved scene and the socket."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml
from tornado.web import Application, Finish, HTTPError, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from iglu_clarifier.console import access
from iglu_clarifier.console.board import MAX_ENTRIES
from iglu_clarifier.console.orders import Editor, Robot, carry_out, read_order
from iglu_clarifier.console.voice import MAX_MICROPHONES, Microphone, Voice
from iglu_clarifier.errors import ClarifierError, InputError, explained
from iglu_clarifier.formats.scenes import scene_fields

_HERE = Path(__file__).parent
_BEAT_SECONDS = 1.0
# The codes with which a socket is closed. static/connection.js explains them to the person.
_TOO_MANY_TABS, _FLOODING = 4503, 4429
_STOP = {"do": "stop"}


@dataclass
class Site:
    """What all handlers share."""

    robot: Robot
    editor: Editor | None
    access: access.Access
    voice: Voice
    sockets: set[_Socket] = field(default_factory=set)


class _Guarded(RequestHandler):
    needs_token = True

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def set_default_headers(self) -> None:
        policy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("X-Content-Type-Options", "nosniff")
        # The address holds the token.
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store" if self.needs_token else "no-cache")

    def prepare(self) -> None:
        host = self.request.headers.get("Host", "")
        if not self.site.access.knows_host(host):
            self._refuse("The console does not answer to this host name. Use its address.")
        if not access.is_same_origin(self.request.headers.get("Origin"), host):
            self._refuse("The console answers only its own page.")
        if self.needs_token and not self.has_token():
            self._refuse("Open the whole address that the console printed, with its token.")

    def has_token(self) -> bool:
        given = self.request.query_arguments.get("token", [b""])[-1]
        return self.site.access.accepts_token(given.decode(errors="replace"))

    def _refuse(self, reason: str) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(reason)


class _Page(_Guarded):
    def get(self) -> None:
        self.write((_HERE / "templates/page.html").read_bytes())


class _Files(_Guarded, StaticFileHandler):
    """The same in every installation, so they are no secret."""

    needs_token = False


class _SavedScene(_Guarded):
    def get(self) -> None:
        if self.site.editor is None:
            raise HTTPError(404)
        # By way of JSON, since YAML refuses the subclass of str that a site's names have.
        fields = json.loads(json.dumps(scene_fields(self.site.editor.scene)))
        self.set_header("Content-Type", "application/yaml")
        self.set_header("Content-Disposition", 'attachment; filename="scene.yaml"')
        self.write(yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, width=200))


class _Socket(_Guarded, WebSocketHandler):
    def open(self, *_: str, **__: str) -> None:
        self.changed = asyncio.Event()
        self._allowance, self._refused = access.Allowance(), 0
        self.set_nodelay(True)
        if len(self.site.sockets) >= access.MAX_TABS:
            self.close(_TOO_MANY_TABS)
            return
        self.site.sockets.add(self)
        self._sending = asyncio.create_task(self._keep_current())

    def on_close(self) -> None:
        if self in self.site.sockets:
            self.site.sockets.remove(self)
            self._sending.cancel()

    def on_message(self, message: str | bytes) -> None:
        if self not in self.site.sockets:
            return
        try:
            carry_out(self._admit(message), self.site.robot, self.site.editor)
        except ClarifierError as error:
            with suppress(WebSocketClosedError):
                self.write_message({"refused": str(error)}).add_done_callback(_ignore_failure)
        if self._refused > access.BURST:
            self.close(_FLOODING)

    def _admit(self, message: str | bytes) -> dict[str, Any]:
        """A stop passes at any rate."""
        allowed = self._allowance.spend()
        self._refused = 0 if allowed else self._refused + 1
        if allowed or (len(message) < 100 and read_order(message) == _STOP):
            return read_order(message)
        raise InputError(f"too many messages; the limit is {access.MESSAGES_PER_SECOND} a second")

    async def _keep_current(self) -> None:
        """Each write is waited for, so a slow page skips versions and nothing piles up."""
        version, first = 0, {"reset": {"max_entries": MAX_ENTRIES}}
        with suppress(WebSocketClosedError):
            while True:
                self.changed.clear()
                version, changes = self.site.robot.board.since(version)
                await self.write_message(json.dumps(first | changes))
                first = {}
                # An empty message tells the page that the connection is alive.
                with suppress(asyncio.TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), _BEAT_SECONDS)


class _Microphone(_Guarded, WebSocketHandler):
    async def open(self, *_: str, **__: str) -> None:
        voice = self.site.voice
        self._microphone: Microphone | None = None
        try:
            await voice.load()
            if len(voice.microphones) >= MAX_MICROPHONES:
                raise InputError(f"{MAX_MICROPHONES} microphones are already open")
        except Exception as error:  # Whisper's loaders have errors of their own.
            self._send({"problem": str(explained(error))})
            return
        if self.ws_connection is not None:
            self._microphone = Microphone(
                voice, "pressed" in self.request.query_arguments, self._send
            )
            voice.microphones.add(self._microphone)
            self._send({"ready": True})

    def on_message(self, message: str | bytes) -> None:
        try:
            if self._microphone in self.site.voice.microphones and self._microphone:
                self._microphone.hear(message)
        except InputError as error:
            self._send({"problem": str(error)})

    def on_close(self) -> None:
        if microphone := getattr(self, "_microphone", None):
            self.site.voice.lose(microphone)

    def _send(self, news: dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(news).add_done_callback(_ignore_failure)
        if "problem" in news:
            self.close()


class _CameraPicture(_Guarded):
    def get(self) -> None:
        if not (picture := self.site.robot.camera_picture()):
            raise HTTPError(404)
        self.set_header("Content-Type", "image/jpeg")
        self.write(picture)


def _ignore_failure(write: asyncio.Future[None]) -> None:
    if not write.cancelled():
        write.exception()


def application(site: Site) -> Application:
    # With --symlink-install the files are links, and Tornado serves none that leads elsewhere.
    static = (_HERE / "static/main.js").resolve().parent
    three = files("jupyter_threejs_sage") / "static" / "r130"
    return Application(
        [
            ("/", _Page),
            ("/socket", _Socket),
            ("/voice", _Microphone),
            ("/camera.jpg", _CameraPicture),
            ("/scene.yaml", _SavedScene),
            ("/static/(.*)", _Files, {"path": str(static)}),
            (r"/library/(three\.min\.js)", _Files, {"path": str(three)}),
        ],
        site=site,
        websocket_max_message_size=access.MAX_MESSAGE_BYTES,
        # A log of requests would hold the token.
        log_function=lambda _: None,
    )
