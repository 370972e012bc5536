"""What the pixels of a line's crop say about it: the type's height, and the gaps."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from tallyport.adapters.readers.pixels import Pixels, difference, runs

_CAPITAL_HEIGHT = 0.72
_SMALL_LETTER_HEIGHT = 0.54


@dataclass(frozen=True, slots=True)
class Ink:
    """In pixels of the crop."""

    size: float
    middle: float
    """The row halfway up a capital."""
    crop: Pixels
    gaps: list[tuple[int, int]]
    """Stretches of columns with nothing in them."""

    def between(self, start: float, end: float) -> Pixels:
        top, bottom = round(self.middle - self.size / 2), round(self.middle + self.size / 2)
        return self.crop[max(0, top) : bottom, max(0, round(start)) : round(end)]

    def widest_gap(self, start: float, end: float) -> tuple[float, float]:
        """The widest blank whose middle is between two places, or else the point halfway."""
        between = [gap for gap in self.gaps if start <= (gap[0] + gap[1]) / 2 <= end]
        return max(between, key=lambda gap: gap[1] - gap[0], default=((start + end) / 2,) * 2)


def measure(crop: Pixels, text: str) -> Ink:
    top, bottom = _body_rows(crop)
    tall = sum(character.isupper() or character.isdigit() for character in text)
    small = sum(character.islower() for character in text)
    # The body is as high as the capitals if they are many, and else as the small letters.
    size = (bottom - top) / (_CAPITAL_HEIGHT if tall > small * 0.8 else _SMALL_LETTER_HEIGHT)
    size = min(max(size, 0.45 * len(crop)), 1.15 * len(crop))
    margins = crop[[max(0, top - 4), min(len(crop) - 1, bottom + 3)], ::3].reshape(-1, 3)
    body = crop[max(0, top - 2) : bottom + 2]
    behind = np.tile(np.median(margins, axis=0).astype(np.uint8), (*body.shape[:2], 1))
    strongest = difference(body, behind).max(axis=0)
    gaps = runs(strongest < 0.4 * np.percentile(strongest, 80))
    return Ink(size, bottom - size * _CAPITAL_HEIGHT / 2, crop, gaps)


def _body_rows(crop: Pixels) -> tuple[int, int]:
    """The rows that most letters reach, seen from how often the colour changes along each."""
    if crop.shape[1] < 2:
        return 0, len(crop)
    changes = cv2.absdiff(crop[:, 1:], crop[:, :-1]).reshape(len(crop), -1).mean(axis=1)
    quiet, busy = changes.min(), np.percentile(changes[len(crop) // 4 : -len(crop) // 4], 75)
    bands = runs(changes > quiet + 0.42 * (busy - quiet))
    central = [band for band in bands if band[1] > len(crop) * 0.3 and band[0] < len(crop) * 0.7]
    return (central[0][0], central[-1][1]) if central else (len(crop) // 4, len(crop) * 3 // 4)
