"""The console with no robot: the nodes' supervisor in this process, whose plans happen at once."""

from __future__ import annotations

import logging
import math
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from iglu_clarifier.console import editing
from iglu_clarifier.console.board import Board
from iglu_clarifier.console.known_table import KnownTable
from iglu_clarifier.console.local_ports import LocalPorts, Models
from iglu_clarifier.console.pictures import focus_picture, table_picture
from iglu_clarifier.dialogue.history import MAX_UNDO
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.dialogue.stop import is_stop
from iglu_clarifier.errors import ClarifierError, InputError, explained
from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.settings import Limits
from iglu_clarifier.supervisor.dialogue_log import DialogueLog
from iglu_clarifier.supervisor.focus import Focus
from iglu_clarifier.supervisor.ports import Utterance
from iglu_clarifier.supervisor.supervisor import Supervisor

# A person at a page may take their time, and so may the models on a slow machine.
_LIMITS = Limits(answer_timeout=math.inf, model_timeout=math.inf, ranker_timeout=math.inf)


class VirtualTable:
    """The page's `Robot` and `Editor`.

    One thread runs the supervisor and the edits, in the order of arrival. Another runs the models,
    so that a stop does not wait for them.
    """

    def __init__(self, scene: Scene, options: Options) -> None:
        self.board, self._options = Board(), options
        self._table = KnownTable(scene, options.vocabulary)
        self._worker = ThreadPoolExecutor(1, "supervisor")
        self._ports = LocalPorts(
            self.board, DialogueLog(options.settings.log, time.time), self._post
        )
        self._room = threading.Semaphore(_LIMITS.max_queue)
        # The table before and after each edit by hand, and the dialogue before it.
        self._edits: deque[tuple[Scene, Scene, Supervisor]] = deque(maxlen=MAX_UNDO)
        self._start_afresh()
        names = options.vocabulary
        palette = {"colors": list(names.colors), "shapes": list(names.things)}
        self.board.show(palette=palette, names=[*names.colors, *names.things], loading="Starting")
        self._show_health("warn", "loading")
        self._shown: object = None
        self._show()

    @property
    def scene(self) -> Scene:
        return self._table.scene

    def load_models(self, load: Callable[[], Models]) -> None:
        """Blocks. Meanwhile the table can be edited, and the page shows what `load` logs."""
        log, progress = logging.getLogger("iglu_clarifier"), _Progress(self.board)
        self.board.show(loading="Loading the models")
        log.addHandler(progress)
        try:
            self._ports.models = load()
        except ClarifierError as error:
            self._show_health("error", str(error))
            self.board.post(decision="error", text=str(error))
            raise
        finally:
            log.removeHandler(progress)
        self._show_health("ok", "ready", runtime=self._ports.models.runtime)
        self.board.show(loading=None)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._ports.thinker.shutdown(cancel_futures=True)

    def say(self, text: str, pointing: Pointing | None, answers: str = "", heard: str = "") -> str:
        if self._ports.models is None and not is_stop(text):
            raise InputError("the models are still loading")
        utterance = Utterance(text, pointing=pointing, answers_to=answers, typed=not heard)
        utterance.doubtful = heard == "doubtful"
        self.board.post(utterance.id, words=text, decision="waiting")
        self._post(lambda: self._ports.supervisor.submit(utterance))
        return utterance.id

    def stop(self) -> None:
        self.say("stop", None)

    def wait(self, waits: bool) -> None:
        """A build takes no time."""

    def is_moving(self) -> bool:
        return False

    def camera_picture(self) -> bytes:
        return b""

    def add(self, color: str, shape: str, spot: Point) -> None:
        self._edit(
            lambda scene: editing.add_object(scene, color, shape, spot, self._options.vocabulary)
        )

    def move(self, center: Point, spot: Point) -> None:
        self._edit(lambda scene: editing.move_object(scene, center, spot, self._options.vocabulary))

    def delete(self, center: Point) -> None:
        self._edit(lambda scene: editing.delete_object(scene, center, self._options.vocabulary))

    def load(self, name: str, content: bytes) -> None:
        def replace_table(_: Scene) -> Scene:
            scene, doubts = editing.uploaded_scene(name, content, self._options)
            self._ports.supervisor.stop()
            self._start_afresh()
            self.board.post(decision="note", text=" ".join([f"Loaded {name[:100]}.", *doubts]))
            return scene

        self._edit(replace_table)

    def revert(self) -> None:
        def take_back() -> None:
            if not self._can_revert():
                raise InputError("no edit of yours is left to undo")
            before, _, supervisor = self._edits.pop()
            self._ports.supervisor = supervisor
            self._table.put(before)
            self.board.post(decision="note", text="Your last edit is undone.")

        self._post(take_back)

    def _can_revert(self) -> bool:
        """Whether the last change was made by hand, and not by the robot."""
        return bool(self._edits) and self._edits[-1][1] == self.scene

    def _start_afresh(self) -> None:
        self._ports.supervisor = Supervisor(self._ports, self._options, _LIMITS, self._table)
        self._ports.log.start_conversation()
        self.board.show(conversation=uuid.uuid4().hex)

    def _edit(self, change: Callable[[Scene], Scene]) -> None:
        def apply() -> None:
            self._room.release()
            before, supervisor = self.scene, self._ports.supervisor
            self._table.put(change(before))
            self._edits.append((before, self.scene, supervisor))

        if not self._room.acquire(blocking=False):
            raise InputError(f"{_LIMITS.max_queue} edits are already waiting")
        self._post(apply)

    def _post(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # It has been closed.
            self._worker.submit(self._run, work)

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
            self._ports.supervisor.update()
            self._ports.carry_out_goals()
        except Exception as error:  # A future would swallow it.
            self.board.post(decision="error", text=str(explained(error)))
        self._show()
        before = self._ports.llm_problem
        self._ports.post_verdicts()
        if (problem := self._ports.llm_problem) != before and self._ports.models:
            level, summary = ("warn", f"language model: {problem}") if problem else ("ok", "ready")
            self._show_health(level, summary, runtime=self._ports.models.runtime)

    def _focus(self) -> Focus | None:
        return Focus.of(self._ports.supervisor.focus)

    def _show(self) -> None:
        scene, names = self.scene, self._options.vocabulary
        focus = self._focus()
        parts: dict[str, object] = {"focus": focus and focus_picture(focus, scene, names)}
        facing = self._ports.supervisor.state.history.turned_to or self._options.settings.facing
        if (scene, facing) != self._shown:
            self._shown, parts["scene"] = (scene, facing), table_picture(scene, names, facing)
        self.board.show(**parts, can_revert=self._can_revert())

    def _show_health(self, level: str, summary: str, **values: str) -> None:
        self.board.show(
            health=[{"name": "models", "level": level, "summary": summary, "values": values}]
        )


class _Progress(logging.Handler):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def emit(self, record: logging.LogRecord) -> None:
        self._board.show(loading=f"Loading the models: {record.getMessage()}")
