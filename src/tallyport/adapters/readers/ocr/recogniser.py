"""Reads the characters of one line, and where along it each lies."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from tallyport.adapters.readers.ocr.alphabet import Alphabet
from tallyport.adapters.readers.ocr.models import Model
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pixels import Pixels, resized

HEIGHT = 48
_WIDEST = 4000
_COLUMN_WIDTH = 8
_CLEAR = 0.6
"""Rounding to bytes can tip a character less certain than this, so its line is read exactly."""
_SEPARATORS = frozenset("•·●*-–—.,:;'’\"“”")
_HEADLINE = 0.03
"""The least height of its strip, as a share of the picture's side."""


@dataclass(frozen=True, slots=True)
class Glyph:
    text: str
    x: float
    """Its middle, in pixels of the crop."""
    confidence: float
    space_before: float
    """The chance given to a space that was not chosen."""


@dataclass(frozen=True, slots=True)
class Recognised:
    strip: Strip
    crop: Pixels
    glyphs: list[Glyph]

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs).strip()

    @property
    def confidence(self) -> float:
        sure = [glyph.confidence for glyph in self.glyphs if glyph.text != " "]
        return sum(sure) / len(sure) if sure else 0.0

    @property
    def weight(self) -> float:
        """How much was read with certainty, for choosing between two readings of one place."""
        return sum(glyph.confidence**4 for glyph in self.glyphs if glyph.text.isalnum())


class Recogniser:
    def __init__(self, *, quick: Model, exact: Model, alphabet: Alphabet) -> None:
        self._quick, self._exact, self._alphabet = quick, exact, alphabet

    def read(self, pixels: Pixels, strip: Strip, stretch: float = 1.0) -> Recognised:
        crop = strip.crop(pixels)
        crop = resized(crop, min(_WIDEST, stretch * crop.shape[1] * HEIGHT / len(crop)), HEIGHT)
        padding = max(HEIGHT - crop.shape[1], -crop.shape[1] % _COLUMN_WIDTH)
        padded = cv2.copyMakeBorder(crop, 0, 0, 0, padding, cv2.BORDER_REPLICATE)
        classes, certainty, spaces = self._alphabet.choose(self._quick.run(padded))
        glyphs = self._decode(classes, certainty, spaces)
        # In a name, a space or a stop counts too.
        least = certainty.min() if _is_headline(strip, pixels, glyphs) else _least_certainty(glyphs)
        if least < _CLEAR:
            glyphs = self._decode(*self._alphabet.choose(self._exact.run(padded)))
        return Recognised(strip, crop, glyphs)

    def _decode(self, classes: Pixels, certainty: Pixels, spaces: Pixels) -> list[Glyph]:
        """A character spans the neighbouring columns that agree on it; class 0 is a blank."""
        starts = np.flatnonzero(np.diff(classes, prepend=-1)).tolist()
        glyphs, space = [], 0.0
        for start, end in pairwise([*starts, len(classes)]):
            if classes[start]:
                text, x = self._alphabet.characters[classes[start]], (start + end) / 2
                glyphs.append(
                    Glyph(text, x * _COLUMN_WIDTH, float(certainty[start:end].max()), space)
                )
            space = 0.0 if classes[start] else float(spaces[start:end].max())
        return glyphs


def _least_certainty(glyphs: list[Glyph]) -> float:
    """Which kind of bullet or dash stands between words is as open when it is read exactly."""
    marks = [one for one in glyphs if one.text != " "]
    telling = (
        one.confidence
        for at, one in enumerate(marks)
        if one.text not in _SEPARATORS
        or any(near.text.isdigit() for near in marks[max(0, at - 1) : at + 2])
    )
    return min(telling, default=0)


def _is_headline(strip: Strip, pixels: Pixels, glyphs: list[Glyph]) -> bool:
    is_words = sum(glyph.text.isalpha() for glyph in glyphs) > len(glyphs) / 2
    return is_words and strip.height > _HEADLINE * math.sqrt(pixels.shape[0] * pixels.shape[1])
