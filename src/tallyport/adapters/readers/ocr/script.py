"""Keeps Latin text, and keeps other scripts from passing for it.

The recogniser knows Chinese and Japanese, whose characters are simply left out. It does not know
Korean, Arabic, Hebrew or Cyrillic: it skips most of those, and takes the rest for digits and
letters, often with certainty. Such a line gives itself away by how little of it was read.
"""

from __future__ import annotations

import re
from dataclasses import replace

from tallyport.adapters.readers.characters import is_foreign, nominal_width, plain_text
from tallyport.adapters.readers.ocr.ink import Ink
from tallyport.adapters.readers.ocr.recogniser import Glyph

_LOOK_ALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo")
_LEAST_READ = 0.6
_SURE = 0.9
_DOUBTED = 0.5
_ZERO_AMONG_CAPITALS = re.compile(r"(?<=[A-Z])0(?=[A-Z](?!\d))|^0(?=[A-Z]{2})")
_O_AMONG_DIGITS = re.compile(r"(?:(?<=\d)|(?<=\d[.,]))O+(?![A-Za-z])")


def in_latin(glyphs: list[Glyph], ink: Ink) -> list[Glyph]:
    guesses = sum(is_foreign(glyph.text) and glyph.confidence < _SURE for glyph in glyphs)
    latin = sum(glyph.text.isascii() and glyph.text.isalnum() for glyph in glyphs)
    stray = guesses > 1 and guesses > latin / 4
    ceiling = _DOUBTED if stray or _share_read(glyphs, ink) < _LEAST_READ else 1.0
    return [
        glyph
        if glyph.text.isascii() and glyph.confidence <= ceiling
        else replace(glyph, text=_latin(glyph.text), confidence=min(glyph.confidence, ceiling))
        for glyph in glyphs
    ]


def with_zeros_told_apart(word: str) -> str:
    """In many typefaces only its neighbours tell an O from a 0: N0V, 2O,490."""
    word = _O_AMONG_DIGITS.sub(lambda match: "0" * len(match[0]), word)
    return _ZERO_AMONG_CAPITALS.sub("O", word)


def _latin(character: str) -> str:
    text = plain_text(character.translate(_LOOK_ALIKES))
    return " " if any(map(is_foreign, text)) else text or " "


def _share_read(glyphs: list[Glyph], ink: Ink) -> float:
    inked = ink.crop.shape[1] - sum(end - start for start, end in ink.gaps)
    read = sum(
        nominal_width(glyph.text)
        for glyph in glyphs
        if glyph.text != " " and (glyph.confidence > _SURE or not is_foreign(glyph.text))
    )
    # Wide type, or a busy background, makes one or two characters' worth of ink prove nothing.
    return (read + 1) * ink.size / max(1, inked)
