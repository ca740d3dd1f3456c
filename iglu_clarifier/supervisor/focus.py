"""What a display lights up: the open question, or else the running build."""

from __future__ import annotations

from dataclasses import dataclass

from iglu_clarifier.dialogue.questions.question import YES_OR_NO
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.supervisor.ports import Report

# What a click supplies to a question of each category, or to one that asks for this.
_CLICKS = {"which": "thing", "which_block": "thing", "block_missing": "thing", "position": "place"}


@dataclass(frozen=True)
class Focus:
    """It has the fields of Focus.msg, which explains them."""

    id: str
    asks: bool
    choices: tuple[str, ...]
    click: str
    labels: tuple[tuple[str, tuple[Block, ...]], ...]
    about: tuple[Block, ...]
    empty_cells: tuple[Cell, ...]
    plan: Operations

    @classmethod
    def of(cls, report: Report | None) -> Focus | None:
        if report is None or report.turn is None or report.view is None:
            return None
        turn, scene = report.turn, report.view.scene
        verdict, asks = turn.verdict, turn.verdict.decision == "ask"
        labels = turn.labels if asks else ()
        asked_for = turn.question.gap.cause.asks_for if turn.question and turn.question.gap else ""
        click = "thing" if labels else _CLICKS.get(verdict.category) or _CLICKS.get(asked_for, "")
        cells = set(turn.about) - {block.cell for _, blocks in labels for block in blocks}
        about = tuple(block for block in scene.blocks if block.cell in cells)
        return cls(
            report.utterance.id,
            asks,
            verdict.choices,
            click
            if turn.state.pending and turn.question and turn.question.choices != YES_OR_NO
            else "",
            labels,
            about,
            tuple(sorted(cells - {block.cell for block in about})),
            turn.steps,
        )
