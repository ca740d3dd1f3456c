"""The calibration sheet: how it is printed, and where it lies in a shot."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.perception.camera.table_plane import TableView, find_plane
from iglu_clarifier.scene.transforms import Array, upright

# Metres from the middle of the sheet. It fits on A4 and on Letter.
SIZE = (0.27, 0.2)
_SIDE, _PITCH, _COLUMNS, _ROWS = 0.036, 0.046, 5, 3
# The points for the tool. No two distances between them are alike, so a wrong order shows.
POINTS = np.array([(-0.115, -0.08, 0), (0.115, -0.08, 0), (0.05, 0.08, 0), (-0.12, 0.03, 0)])
_DOTS_PER_METRE = 10_000
_LEAST_MARKERS = 6
# A depth camera's own scale is this uncertain. And the most error, in metres.
_OFF_SCALE, _MOST_ERROR = 0.025, 0.003
_NAMES = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


class Sighting(NamedTuple):
    # The camera's optical frame in the sheet's, and the root mean square error in metres.
    pose: Array
    error: float


def _corners(number: int) -> Array:
    """Clockwise from the top left."""
    row, column = divmod(number, _COLUMNS)
    middle = _PITCH * np.array([column - (_COLUMNS - 1) / 2 + 0.15, (_ROWS - 1) / 2 - row])
    return np.asarray(middle + _SIDE / 2 * np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]))


def sheet_image() -> Image.Image:
    def dots(point: Array) -> tuple[int, int]:
        x, y = (np.array(point[:2]) * (1, -1) + np.array(SIZE) / 2) * _DOTS_PER_METRE
        return round(x), round(y)

    page = Image.new("L", dots(np.array([SIZE[0], -SIZE[1]]) / 2), 255)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(44)
    for number in range(_COLUMNS * _ROWS):
        marker = cv2.aruco.generateImageMarker(_NAMES, number, round(_SIDE * _DOTS_PER_METRE))
        page.paste(Image.fromarray(marker), dots(_corners(number)[0]))
    for number, (x, y) in enumerate(map(dots, POINTS), 1):
        pen.line((x - 50, y, x + 50, y), 0, 4)
        pen.line((x, y - 50, x, y + 50), 0, 4)
        pen.text((x + 20, y - 70), str(number), 0, font)
    text = "You stand at this edge. Print at 100%: from cross 1 to cross 2 is 230 mm."
    pen.text(dots(np.array([0, -0.09])), text, 0, font, "mm")
    return page


def write_sheet(path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise InputError("the sheet's name must end in .pdf, which keeps its size")
    sheet_image().convert("1", dither=Image.Dither.NONE).save(
        path, "PDF", resolution=0.0254 * _DOTS_PER_METRE
    )


def find_sheet(shot: Shot) -> Sighting:
    """Depth gives the table's plane, which small markers give badly. They give the place on it."""
    grey = cv2.cvtColor(shot.color, cv2.COLOR_RGB2GRAY)
    pixels, known = _markers(grey)
    if len(known) < 4 * _LEAST_MARKERS:
        if len(_markers(cv2.flip(grey, 1))[1]) >= 4 * _LEAST_MARKERS:
            raise InputError("the picture is mirrored; turn off the camera's mirror setting")
        raise InputError(
            f"only {len(known) // 4} of the sheet's {_COLUMNS * _ROWS} markers show; "
            "lay it flat in the middle, with nothing over it and no glare"
        )
    view = TableView(shot, find_plane(shot))
    seen, printed = view.at_height(pixels, 0.0) @ (1, 1j), known @ (1, 1j)
    factor = np.vdot(seen - seen.mean(), printed) / np.var(seen) / len(seen)
    if abs(1 / abs(factor) - 1) > _OFF_SCALE:
        raise InputError(
            f"the sheet measures {1 / abs(factor):.0%} of its size; "
            "print it at 100%, and not to fit the page"
        )
    turn = factor / abs(factor)
    offset = printed.mean() - turn * seen.mean()
    error = float(np.sqrt(np.mean(np.abs(turn * seen + offset - printed) ** 2)))
    if error > _MOST_ERROR:
        raise InputError(
            f"the sheet is {1000 * error:.1f} mm out of shape; tape it flat onto the table itself"
        )
    return Sighting(
        upright((offset.real, offset.imag, 0), float(np.angle(turn))) @ view.pose, error
    )


def _markers(grey: Array) -> tuple[Array, Array]:
    """Their corners in the picture, and on the sheet."""
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    found, numbers, _ = cv2.aruco.ArucoDetector(_NAMES, settings).detectMarkers(grey)
    numbers = [] if numbers is None else numbers.ravel().tolist()
    ours = [
        (c, _corners(n))
        for c, n in zip(found, numbers, strict=True)
        if n < _COLUMNS * _ROWS and numbers.count(n) == 1
    ]
    pixels, known = (
        np.array([pair[side] for pair in ours], float).reshape(-1, 2) for side in (0, 1)
    )
    return pixels, known
