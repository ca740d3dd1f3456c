"""Keeps the supply full and the bin from overflowing. Only here do blocks appear or vanish."""

from __future__ import annotations

import math

from iglu_clarifier.scene.frame import Point
from iglu_clarifier.settings import Settings, one_of
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.snapshot import Snapshot
from iglu_clarifier.sim.world import Hand

# The simulator and the driver take the clarifier's setting.
STOCK = Settings.specs()["stock"]
# A block whose centre is nearer than this to a spot may be in the way there.
_CROWDING = 0.06
_SQUARELY = 0.001
# Simulated seconds until a change shows.
_CHANGE_SECONDS = 0.3
# Nothing is touched this near to the tool, in metres.
_AT_WORK = 0.09


def has_feeder(stock: str) -> bool:
    return one_of(stock, "stock", STOCK.choices) == "feeder"


class Stock:
    def __init__(self, hand: Hand, with_supply: bool) -> None:
        self._hand, self._supply = hand, layout.SUPPLY if with_supply else {}
        self._changed = 0.0

    def tend(self, now: Snapshot) -> None:
        if now.time < self._changed + _CHANGE_SECONDS:
            return
        self._changed = now.time
        for color, spot in self._supply.items():
            is_full = any(block.color == color for block in now.near(spot, _SQUARELY))
            if not is_full and math.dist(now.tool, spot) > _AT_WORK + _CROWDING:
                for stray in now.near(spot, _CROWDING):
                    self._hand.remove(stray.id)
                self._hand.add(color, spot)
        if math.dist(now.tool, layout.BIN_MOUTH) > _AT_WORK:
            for block in now.near(layout.BIN_MOUTH, _CROWDING)[:1]:
                self._hand.move(block.id, self._free_slot(now))

    def _free_slot(self, now: Snapshot) -> Point:
        for slot in layout.BIN_SLOTS:
            if not now.near(slot, _CROWDING):
                return slot
        for block in {block for slot in layout.BIN_SLOTS for block in now.near(slot, _CROWDING)}:
            self._hand.remove(block.id)
        return layout.BIN_SLOTS[0]
