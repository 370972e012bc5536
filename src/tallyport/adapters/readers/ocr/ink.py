"""What the pixels of a line's crop say about it: the type's height, and the gaps."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import cv2
import numpy as np

from tallyport.adapters.readers.pixels import Pixels, difference, filled, quantile, runs

_CAPITAL_HEIGHT = 0.70
_SMALL_LETTER_HEIGHT = 0.52


@dataclass(frozen=True, slots=True)
class Ink:
    """In pixels of the crop."""

    size: float
    middle: float
    """The row halfway up a capital."""
    crop: Pixels
    behind: Pixels
    """The colour of the background."""
    gaps: list[tuple[int, int]]
    """Stretches of columns with nothing in them."""

    def between(self, start: float, end: float) -> Pixels:
        top, bottom = round(self.middle - self.size / 2), round(self.middle + self.size / 2)
        return self.crop[max(0, top) : bottom, max(0, round(start)) : round(end)]

    def widest_gap(self, start: float, end: float) -> tuple[float, float]:
        """The widest blank whose middle is between two places, or else the point halfway."""
        first = bisect_left(self.gaps, 2 * start, key=sum)
        between = self.gaps[first : bisect_right(self.gaps, 2 * end, first, key=sum)]
        return max(between, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2,) * 2)


def measure(crop: Pixels, text: str) -> Ink:
    top, bottom = _body_rows(_changes(crop))
    if bottom - top > 0.72 * len(crop):  # Probably the photograph behind it was measured too.
        own = _body_rows(_own_colours(crop))
        # Letters that are shaded from one colour to another show only in part.
        top, bottom = own if own[1] - own[0] > 0.4 * len(crop) else (top, bottom)
    tall = sum(character.isupper() or character.isdigit() for character in text)
    small = sum(character.islower() for character in text)
    # The body is as high as the capitals if they are many, and else as the small letters.
    size = (bottom - top) / (_CAPITAL_HEIGHT if tall > small * 0.8 else _SMALL_LETTER_HEIGHT)
    size = min(max(size, 0.45 * len(crop)), 1.15 * len(crop))
    margins = crop[[max(0, top - 4), min(len(crop) - 1, bottom + 3)], ::3].reshape(-1, 3)
    body = crop[max(0, top - 2) : bottom + 2]
    behind = quantile(margins, 0.5).astype(np.uint8)
    strongest = difference(body, filled(body, behind)).max(axis=0)
    gaps = runs(strongest < 0.4 * quantile(strongest, 0.8))
    return Ink(size, bottom - size * _CAPITAL_HEIGHT / 2, crop, behind, gaps)


def _changes(crop: Pixels) -> Pixels:
    """How much the colour changes along each row."""
    steps = cv2.absdiff(crop, np.roll(crop, 1, axis=1)).reshape(len(crop), -1)
    return cv2.reduce(steps, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() / steps.shape[1]


def _own_colours(crop: Pixels) -> Pixels:
    """How much of each row is in colours that the middle of the crop has and its edges lack."""
    colours = (crop >> 5).astype(np.int32) @ np.array([64, 8, 1])
    middle, edges = (
        np.bincount(part.ravel(), minlength=512) / part.size
        for part in (colours[len(crop) // 3 : -len(crop) // 3], colours[[0, 1, 2, -3, -2, -1]])
    )
    profile: Pixels = (middle > 3 * edges + 0.01)[colours].mean(axis=1)
    return profile


def _body_rows(profile: Pixels) -> tuple[int, int]:
    """The rows that most letters reach."""
    quiet, busy = profile.min(), quantile(profile[len(profile) // 4 : -len(profile) // 4], 0.75)
    bands = runs(profile > quiet + 0.42 * (busy - quiet))
    central = [
        band for band in bands if band[1] > len(profile) * 0.3 and band[0] < len(profile) * 0.7
    ]
    # A band that runs off the crop is the line above or below, or a busy background.
    central = [band for band in central if band[0] > 0 and band[1] < len(profile)] or central
    return (
        (central[0][0], central[-1][1]) if central else (len(profile) // 4, len(profile) * 3 // 4)
    )
