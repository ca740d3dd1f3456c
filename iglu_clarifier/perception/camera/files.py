"""Images and a camera's calibration, as files."""

from __future__ import annotations

from pathlib import Path

import cv2
import numpy as np

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.text import fields_of, parse_yaml, read_text
from iglu_clarifier.perception.camera.images import MAX_PIXELS, Lens
from iglu_clarifier.scene.transforms import Array

_MAX_INFO_BYTES = 2**20


def read_image(path: Path, is_depth: bool = False) -> Array:
    """RGB, or depth as it is stored."""
    from PIL import Image

    try:
        with Image.open(path) as opened:  # It reads the size without the pixels.
            pixels = opened.width * opened.height
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(
            f"cannot read {path}: {getattr(error, 'strerror', None) or 'it is no image'}"
        ) from error
    if pixels > MAX_PIXELS:
        raise InputError(f"{path} is over the limit of {MAX_PIXELS} pixels")
    image = cv2.imdecode(
        np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED if is_depth else cv2.IMREAD_COLOR
    )
    if image is None:
        raise InputError(f"cannot read {path}: it is damaged")
    return np.asarray(image if is_depth else cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


def encoded(rgb: Array, suffix: str) -> bytes:
    try:
        return bytes(cv2.imencode(suffix, cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1])
    except cv2.error as error:
        raise InputError("a picture's name must end in .png or .jpg") from error


def read_lens(path: Path) -> Lens:
    """From ROS's camera calibration YAML, or from what `ros2 topic echo` prints of a CameraInfo."""
    text = read_text(path, _MAX_INFO_BYTES).strip().removesuffix("---")
    try:
        fields = fields_of(parse_yaml(text), "it")

        def value(*names: str) -> object:
            if (found := next((fields[name] for name in names if name in fields), None)) is None:
                raise InputError(f"it has no {names[0]}")
            return fields_of(found, names[0]).get("data") if isinstance(found, dict) else found

        fields.setdefault("d", [])
        width, height = (int(str(value(f"image_{side}", side))) for side in ("width", "height"))
        k, d = (
            np.array(value(*names), float).ravel()
            for names in (("camera_matrix", "k"), ("distortion_coefficients", "d"))
        )
        return Lens(
            width, height, tuple(k.tolist()), tuple(d.tolist()), str(fields.get("distortion_model"))
        )
    except (ValueError, TypeError) as error:
        raise InputError(f"{path}: {error}") from error
