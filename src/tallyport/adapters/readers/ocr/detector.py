"""Finds where the lines of text are."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator

import cv2
import numpy as np

from tallyport.adapters.readers.ocr.models import Model
from tallyport.adapters.readers.ocr.strips import Strip, rejoined
from tallyport.adapters.readers.pixels import Pixels, resized

_TILE_PIXELS = 620_000
"""The most that the network sees at once: its memory grows with its input."""
_WIDEST_TILE = 1440
_TILE_OVERLAP = 96
_STRIDE = 32
_TEXT_THRESHOLD = 0.3
_STRIP_THRESHOLD = 0.5
_UNCLIP = 1.6


class Detector:
    def __init__(self, model: Model, *, at_once: int) -> None:
        self._model = model
        self._room = threading.Semaphore(at_once)

    def find(self, pixels: Pixels, scale: float) -> list[Strip]:
        """Look at the picture at about that scale. The strips are in its own pixels."""
        height, width = pixels.shape[:2]
        seen = resized(pixels, _in_strides(width * scale), _in_strides(height * scale))
        likelihood = self._likelihood(seen)
        mask = cv2.dilate((likelihood > _TEXT_THRESHOLD).astype(np.uint8), np.ones((2, 2)))
        contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        stretch = np.array([width / seen.shape[1], height / seen.shape[0]], np.float32)
        strips = (_strip(contour, likelihood, stretch) for contour in contours)
        return rejoined([strip for strip in strips if strip])

    def _likelihood(self, seen: Pixels) -> Pixels:
        """The tiles' maps are joined before lines are traced, so no line is cut at a seam."""
        height, width = seen.shape[:2]
        tile_width = width if width <= max(_WIDEST_TILE, _TILE_PIXELS / height) else 1024
        tile_height = _TILE_PIXELS // tile_width // _STRIDE * _STRIDE
        joined = np.empty((height, width), np.float32)
        for top, bottom, skip_y in _spans(height, tile_height):
            for left, right, skip_x in _spans(width, tile_width):
                with self._room:
                    tile = self._model.run(seen[top:bottom, left:right])[0]
                joined[top + skip_y : bottom, left + skip_x : right] = tile[skip_y:, skip_x:]
        return joined


def _in_strides(length: float) -> int:
    return max(1, round(length / _STRIDE)) * _STRIDE


def _spans(length: int, longest: int) -> Iterator[tuple[int, int, int]]:
    """Start and end of each tile, and how much of its start the tile before saw better."""
    count = (
        1 if length <= longest else math.ceil((length - _TILE_OVERLAP) / (longest - _TILE_OVERLAP))
    )
    step = math.ceil((length - _TILE_OVERLAP) / count / _STRIDE) * _STRIDE
    for index in range(count):
        start = index * step
        yield start, min(length, start + step + _TILE_OVERLAP), _TILE_OVERLAP // 2 if index else 0


def _strip(contour: Pixels, likelihood: Pixels, stretch: Pixels) -> Strip | None:
    if min(cv2.minAreaRect(contour)[1]) < 3:
        return None
    left, top, width, height = cv2.boundingRect(contour)
    inside = np.zeros((height, width), np.uint8)
    cv2.drawContours(inside, [contour], 0, 1, cv2.FILLED, offset=(-left, -top))
    score = cv2.mean(likelihood[top : top + height, left : left + width], inside)[0]
    if score < _STRIP_THRESHOLD:
        return None
    points = contour.astype(np.float32) * stretch
    (x, y), (length, thickness), degrees = cv2.minAreaRect(points)
    if thickness > length:
        length, thickness, degrees = thickness, length, degrees + 90
    degrees = (degrees + 90) % 180 - 90
    drift = length * abs(math.sin(math.radians(degrees)))
    # The slant of a character or two is noise, and so is one of less than a pixel or so.
    if length < 1.6 * thickness or drift < 1.5 * stretch[1]:
        (x0, y0), (x1, y1) = points.min(axis=(0, 1)).tolist(), points.max(axis=(0, 1)).tolist()
        x, y, length, thickness, degrees = (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, 0
    # The network marks only the core of a line.
    margin = _UNCLIP * length * thickness / (length + thickness)
    return Strip(x, y, length + margin, thickness + margin, math.radians(degrees))
