"""The rectangle around one line of text, at any slant."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tallyport.adapters.readers.pixels import Pixels
from tallyport.core.geometry import Box


@dataclass(frozen=True, slots=True)
class Strip:
    """In pixels. The text runs along its length, at an angle clockwise from the level."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    @property
    def is_upended(self) -> bool:
        return abs(math.sin(self.angle)) > 0.85

    @property
    def box(self) -> Box:
        return self.part(0, self.length, self.height)

    def part(self, start: float, end: float, height: float, drop: float = 0.0) -> Box:
        """The upright box around a stretch of the strip, so far below its centre line."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        along = (start + end - self.length) / 2
        x, y = self.x + along * cos - drop * sin, self.y + along * sin + drop * cos
        half_width = (abs(cos) * (end - start) + abs(sin) * height) / 2
        half_height = (abs(sin) * (end - start) + abs(cos) * height) / 2
        return Box(x - half_width, y - half_height, x + half_width, y + half_height)

    def reversed(self) -> Strip:
        return replace(self, angle=self.angle + math.pi)

    def crop(self, pixels: Pixels) -> Pixels:
        """Its pixels, levelled."""
        width, height = max(1, round(self.length)), max(1, round(self.height))
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        left = self.x - (width * cos - height * sin) / 2
        top = self.y - (width * sin + height * cos) / 2
        if self.angle == 0:  # On whole pixels nothing is blurred.
            left, top = round(left), round(top)
        return cv2.warpAffine(
            pixels,
            np.array([[cos, -sin, left], [sin, cos, top]]),
            (width, height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )


def rejoined(strips: list[Strip]) -> list[Strip]:
    """Pieces of one line that overlap become one, or both would read the character they share."""
    lines: list[tuple[Box, Strip]] = []
    others = [strip for strip in strips if not _is_level(strip)]
    for strip in sorted(filter(_is_level, strips), key=lambda strip: strip.x - strip.length / 2):
        box = strip.box
        for index, (before, _) in enumerate(lines):
            height = max(before.height, box.height)
            if before.shared_width(box) > 0.3 * height and before.shared_height(box) > 0.7 * height:
                both = Box.around([before, box])
                lines[index] = both, Strip(both.centre_x, both.centre_y, both.width, both.height, 0)
                break
        else:
            lines.append((box, strip))
    return [strip for _, strip in lines] + others


def _is_level(strip: Strip) -> bool:
    return strip.length * abs(math.sin(strip.angle)) < 0.15 * strip.height
