"""Reads the characters of one line, and where along it each lies."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from tallyport.adapters.readers.ocr.alphabet import take_last_layer
from tallyport.adapters.readers.ocr.graph import Graph
from tallyport.adapters.readers.ocr.integers import multiply_in_bytes
from tallyport.adapters.readers.ocr.models import RECOGNISER, Model, model_path
from tallyport.adapters.readers.ocr.rewrites import fold_biases, keep_stem_in_blocks
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pixels import Pixels, resized

HEIGHT = 48
_WIDEST = 4000
_COLUMN_WIDTH = 8
_CLEAR = 0.6
"""Rounding to bytes can tip a character less certain than this, so its line is read exactly."""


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
    def __init__(self, cores: threading.Semaphore) -> None:
        graph = Graph(model_path(RECOGNISER))
        self._alphabet = take_last_layer(graph)
        fold_biases(graph)
        keep_stem_in_blocks(graph)
        self._exact = Model(graph.serialised(), cores)
        multiply_in_bytes(graph)
        self._quick = Model(graph.serialised(), cores)

    def read(self, pixels: Pixels, strip: Strip, stretch: float = 1.0) -> Recognised:
        crop = strip.crop(pixels)
        crop = resized(crop, min(_WIDEST, stretch * crop.shape[1] * HEIGHT / len(crop)), HEIGHT)
        padding = max(HEIGHT - crop.shape[1], -crop.shape[1] % _COLUMN_WIDTH)
        padded = cv2.copyMakeBorder(crop, 0, 0, 0, padding, cv2.BORDER_REPLICATE)
        glyphs = self._decode(*self._alphabet.choose(self._quick.run(padded)))
        if min((one.confidence for one in glyphs if one.text != " "), default=0) < _CLEAR:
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
