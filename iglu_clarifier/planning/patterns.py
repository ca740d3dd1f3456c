"""Which block of a structure gets which colour of a sequence."""

from __future__ import annotations

from collections.abc import Sequence

from iglu_clarifier.scene.geometry import Spot


def colors_of(cells: Sequence[Spot], colors: Sequence[str], pattern: str | None) -> list[str]:
    """One for each cell. Along a line they follow in order, and over a plane they are chequered.

    `layered` changes them only from level to level or, where it lies flat, from row to row.
    `striped` changes them only along its length.
    """
    if len(colors) == 1 or not cells:
        return [colors[0] for _ in cells]
    places = [_places(cells, axis) for axis in range(3)]
    # The last axis is the height or else the shorter side.
    axes = sorted((a for a in range(3) if any(places[a])), key=lambda a: (a == 2, -max(places[a])))
    levels = [[n for n, cell in enumerate(cells) if cell[2] == z] for z in {c[2] for c in cells}]
    if pattern is None and max(places[0] + places[1]) >= max(map(len, levels)):
        # Staggered courses share no columns, so each counts from its own start.
        steps = {n: place + places[2][n] for level in levels for place, n in enumerate(level)}
        return [colors[steps[n] % len(colors)] for n in range(len(cells))]
    used = {"layered": axes[-1:], "striped": axes[:1]}.get(pattern or "", axes)
    return [colors[sum(places[a][n] for a in used) % len(colors)] for n in range(len(cells))]


def _places(cells: Sequence[Spot], axis: int) -> list[int]:
    """How many lines each cell is from the first cell's, along this axis."""
    values = [round(cell[axis], 3) for cell in cells]
    lines = {value: n for n, value in enumerate(sorted(set(values)))}
    return [abs(lines[value] - lines[values[0]]) for value in values]


def continued(colors: Sequence[str], count: int) -> list[str]:
    """The next ones, if these go on in the shortest pattern that fits them."""
    period = next(n for n in range(1, len(colors) + 1) if colors[n:] == colors[:-n])
    return [colors[n % period] for n in range(len(colors), len(colors) + count)]
