"""A camera's model and one of its shots, checked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import cv2
import numpy as np

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.perception.poses import seconds
from iglu_clarifier.scene.transforms import Array

MAX_PIXELS = 2560 * 1600
_SMALLEST_SIDE = 64
# In metres. A table is at a distance between these.
_NEAREST, _FARTHEST = 0.1, 4.0
_CHANNELS = {"rgb8": (3, None), "bgr8": (3, cv2.COLOR_BGR2RGB)}
_CHANNELS |= {"rgba8": (4, cv2.COLOR_RGBA2RGB), "bgra8": (4, cv2.COLOR_BGRA2RGB)}
_DEPTHS = {"16uc1": "u2", "mono16": "u2", "32fc1": "f4"}


@dataclass(frozen=True)
class Lens:
    """As a CameraInfo has it."""

    width: int
    height: int
    # The camera matrix, row by row.
    k: tuple[float, ...]
    distortion: tuple[float, ...] = ()
    model: str = "plumb_bob"

    def __post_init__(self) -> None:
        if min(self.width, self.height) < _SMALLEST_SIDE or self.width * self.height > MAX_PIXELS:
            size = f"{self.width}x{self.height}"
            raise InputError(f"the camera's size is {size}; the limit is {MAX_PIXELS} pixels")
        is_finite = np.isfinite([*self.k, *self.distortion]).all()
        if len(self.k) != 9 or not is_finite or min(self.k[0], self.k[4]) <= 0:
            raise InputError("the camera matrix has no focal length; calibrate the camera")
        counts = (4,) if self.model == "equidistant" else (4, 5, 8, 12, 14)
        if any(self.distortion) and len(self.distortion) not in counts:
            raise InputError(
                f"{len(self.distortion)} coefficients are no {quoted(self.model)} model"
            )

    @classmethod
    def of(cls, info: Any) -> Lens:
        k, d = (tuple(map(float, each)) for each in (info.k, info.d))
        return cls(info.width, info.height, k, d, info.distortion_model)

    @cached_property
    def matrix(self) -> Array:
        return np.array(self.k).reshape(3, 3)


@dataclass(frozen=True)
class Shot:
    """Colour and depth with the lens's distortion taken out, so that `lens.matrix` is all."""

    # RGB.
    color: Array
    # Metres along the optical axis, and 0 where there is none.
    depth: Array
    lens: Lens
    stamp: float = 0.0

    @classmethod
    def of(cls, color: Array, depth: Array, lens: Lens, stamp: float = 0.0) -> Shot:
        """`depth` is whole millimetres, or metres as floats. Raises InputError with the cause."""
        sizes = [f"{each.shape[1]}x{each.shape[0]}" for each in (color, depth)]
        if depth.ndim != 2 or depth.dtype not in (np.uint16, np.float32):
            raise InputError("depth must be one channel of 16-bit millimetres")
        if sizes[0] != sizes[1]:
            raise InputError(f"colour is {sizes[0]} but depth is {sizes[1]}; align the depth")
        if color.shape[:2] != (lens.height, lens.width):
            given = f"{lens.width}x{lens.height}"
            raise InputError(f"the images are {sizes[0]}, but the camera's info is for {given}")
        is_whole = depth.dtype == np.uint16
        metres = depth * np.float32(0.001) if is_whole else np.nan_to_num(depth, posinf=0, neginf=0)
        _check_range(metres[::8, ::8], is_whole)
        if any(lens.distortion):
            columns, rows = _straightening(lens)
            color = cv2.remap(color, columns, rows, cv2.INTER_LINEAR)
            metres = cv2.remap(metres, columns, rows, cv2.INTER_NEAREST)
        return cls(color, metres, lens, stamp)

    @classmethod
    def from_messages(cls, color: Any, depth: Any, info: Any) -> Shot:
        """From two sensor_msgs Images and a CameraInfo, by their field names."""
        frames = [each.header.frame_id.lstrip("/") for each in (color, depth)]
        if all(frames) and frames[0] != frames[1]:
            where = f"colour is in {quoted(frames[0])} and depth in {quoted(frames[1])}"
            raise InputError(f"{where}; have the driver align depth to colour")
        for image, known in ((color, _CHANNELS), (depth, _DEPTHS)):
            if image.encoding.lower() not in known:
                raise InputError(f"an image is {quoted(image.encoding)}; send {', '.join(known)}")
        channels, conversion = _CHANNELS[color.encoding.lower()]
        rgb = _pixels(color, "u1", channels)
        rgb = rgb if conversion is None else cv2.cvtColor(rgb, conversion)
        distances = _pixels(depth, _DEPTHS[depth.encoding.lower()], 1)[..., 0]
        return cls.of(rgb, distances, Lens.of(info), seconds(color.header.stamp))


def _pixels(image: Any, kind: str, channels: int) -> Array:
    item = np.dtype(f"{'>' if image.is_bigendian else '<'}{kind}")
    shape, strides = (
        (image.height, image.width, channels),
        (image.step, item.itemsize * channels, item.itemsize),
    )
    try:
        return np.ndarray(shape, item, image.data, strides=strides).astype(kind)
    except (TypeError, ValueError) as error:
        raise InputError("an image holds fewer bytes than its size says") from error


def _check_range(metres: Array, is_whole: bool) -> None:
    measured = metres[metres > 0]
    if measured.size < metres.size / 20:
        raise InputError(
            "the depth image is nearly empty; is the lens covered, or the table too near?"
        )
    typical = float(np.median(measured))
    if typical < _NEAREST and is_whole:
        raise InputError(
            f"depth is about {1000 * typical:.0f}, as in metres; 16 bits are millimetres"
        )
    if not _NEAREST <= typical <= _FARTHEST:
        unit = "16 bits are millimetres" if is_whole else "floats are metres"
        raise InputError(f"no table is in view: all is about {typical:.3g} m away, since {unit}")


@lru_cache(maxsize=2)
def _straightening(lens: Lens) -> Sequence[Array]:
    module = cv2.fisheye if lens.model == "equidistant" else cv2
    size, matrix = (lens.width, lens.height), lens.matrix
    maps = module.initUndistortRectifyMap(
        matrix, np.array(lens.distortion), np.eye(3), matrix, size, cv2.CV_32FC1
    )
    return list(maps)
