"""Pictures as arrays, and the pages that can supply them."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from tallyport.adapters.readers.lines import WHOLE_PAGE, placed, turned
from tallyport.core.geometry import Box

Pixels = NDArray[Any]
"""Rows of blue, green and red bytes, unless said otherwise."""

MOST_PIXELS_KEPT = 24_000_000
"""Larger pages are scaled down to this before they are read."""
_MOST_PIXELS_SHOWN = 4_000_000
_JPEG_SIDE = 65_000
_FOR_A_MODEL = 2_000_000, 2000
"""The most pixels and the longest side. Providers shrink what is larger, or charge for it."""


class Canvas(Protocol):
    """A page that can be looked at, in whole or in part."""

    @property
    def key(self) -> Hashable:
        """The same whenever this page is opened again."""

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels, at the scale of the first reading."""

    def view(self, region: Box, scale: float) -> Pixels: ...


@dataclass(frozen=True, slots=True)
class Bitmap:
    key: Hashable
    pixels: Pixels

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    def view(self, region: Box, scale: float) -> Pixels:
        part = cut(self.pixels, region)
        return resized(part, part.shape[1] * scale, part.shape[0] * scale)


@dataclass(frozen=True, slots=True)
class Turned:
    """A canvas after so many quarter turns anticlockwise."""

    canvas: Canvas
    turns: int

    @property
    def key(self) -> Hashable:
        return self.canvas.key, self.turns

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.canvas.size
        return (height, width) if self.turns % 2 else (width, height)

    def view(self, region: Box, scale: float) -> Pixels:
        return rotated(self.canvas.view(turned(region, -self.turns), scale), self.turns)


def as_jpeg(canvas: Canvas, *, for_model: bool = False) -> bytes:
    """Sharp enough for a person or a model to read small print, and no larger."""
    area, side = _FOR_A_MODEL if for_model else (_MOST_PIXELS_SHOWN, _JPEG_SIDE)
    scale = min(1.0, scale_to_fit(*canvas.size, area), side / max(canvas.size))
    _, encoded = cv2.imencode(
        ".jpg", canvas.view(WHOLE_PAGE, scale), [cv2.IMWRITE_JPEG_QUALITY, 85]
    )
    return encoded.tobytes()


def file_key(path: Path) -> Hashable:
    status = path.stat()
    return path, status.st_size, status.st_mtime_ns


def frame_of(pixels: Pixels) -> Box:
    return Box(0, 0, pixels.shape[1], pixels.shape[0])


def cut(pixels: Pixels, region: Box) -> Pixels:
    """The pixels of a region given in fractions: always at least one."""
    left, top, right, bottom = (round(edge) for edge in placed(region, frame_of(pixels)))
    left, top = min(left, pixels.shape[1] - 1), min(top, pixels.shape[0] - 1)
    return pixels[top : max(bottom, top + 1), left : max(right, left + 1)]


def resized(pixels: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    if size == (pixels.shape[1], pixels.shape[0]):
        return pixels
    # Averaging is slow, and only needed where interpolation would skip whole pixels.
    scale = size[1] / pixels.shape[0]
    method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR if scale > 0.6 else cv2.INTER_AREA
    return cv2.resize(pixels, size, interpolation=method)


def rotated(pixels: Pixels, turns: int) -> Pixels:
    return np.ascontiguousarray(np.rot90(pixels, turns)) if turns % 4 else pixels


def scale_to_fit(width: float, height: float, area: float) -> float:
    return math.sqrt(area / (width * height))


def filled(like: Pixels, colour: Pixels) -> Pixels:
    """A picture of the same size in one colour."""
    return np.tile(colour, like.shape[1])[None].repeat(len(like), axis=0).reshape(like.shape)


def quantile(values: Pixels, share: float) -> Pixels:
    """Along the first axis. NumPy's own takes ten times as long on so few values."""
    ordered, place = np.sort(values, axis=0), share * (len(values) - 1)
    below, above = ordered[math.floor(place)], ordered[math.ceil(place)]
    between: Pixels = below + (above - below) * (place % 1)
    return between


def runs(flags: Pixels) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values."""
    edges = np.flatnonzero(np.diff(np.concatenate(([False], flags, [False])))).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def difference(first: Pixels, second: Pixels) -> Pixels:
    """For each pixel, how far apart its colours are in the channel where they differ most."""
    blue, green, red = cv2.split(cv2.absdiff(first, second))
    return cv2.max(cv2.max(blue, green), red)
