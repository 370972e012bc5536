"""From a strip's characters to its words and lines."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tallyport.adapters.readers.characters import nominal_width
from tallyport.adapters.readers.lines import WIDE_GAP, line_of, relative
from tallyport.adapters.readers.ocr.ink import Ink, measure
from tallyport.adapters.readers.ocr.recogniser import Glyph, Recognised
from tallyport.adapters.readers.ocr.script import in_latin
from tallyport.adapters.readers.strikes import is_struck
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Word

_SPACE = 0.24
"""In type heights: how much wider than the usual gap between letters a dropped space is."""


@dataclass(slots=True)
class _Span:
    glyphs: list[Glyph]
    start: float
    end: float


def lines_of(found: Recognised, frame: Box) -> list[Line]:
    """The lines in one strip, in fractions of the picture whose frame is given."""
    ink = measure(found.crop, found.text)
    glyphs = in_latin(found.glyphs, ink)
    if all(glyph.text == " " for glyph in glyphs):
        return []
    spans = _spans(glyphs, ink)
    across, down = found.strip.length / found.crop.shape[1], found.strip.height / len(found.crop)
    drop = (ink.middle - len(found.crop) / 2) * down

    def word(span: _Span) -> Word:
        box = found.strip.part(span.start * across, span.end * across, ink.size * down, drop)
        text = "".join(glyph.text for glyph in span.glyphs)
        struck = any(map(str.isalnum, text)) and is_struck(
            ink.between(span.start, span.end), ink.size
        )
        return Word(text, relative(box, frame), min(g.confidence for g in span.glyphs), struck)

    groups = [[word(spans[0])]]
    usual = median(b.start - a.end for a, b in pairwise(spans)) if len(spans) > 3 else 0
    spaced_out = all(len(span.glyphs) == 1 for span in spans)
    for before, span in pairwise(spans):
        if span.start - before.end > WIDE_GAP * ink.size + (usual if spaced_out else 0):
            groups.append([])
        groups[-1].append(word(span))
    size = ink.size * down / frame.height
    return [line_of(words, size=size, source="ocr") for words in groups]


def _spans(glyphs: list[Glyph], ink: Ink) -> list[_Span]:
    """The words, split at the spaces that were read and at those that can only be seen."""
    marks = [glyph for glyph in glyphs if glyph.text != " "]
    after_space = {b.x for a, b in pairwise(glyphs) if a.text == " "}
    gaps = [ink.widest_gap(a.x, b.x) for a, b in pairwise(marks)]
    usual = median(end - start for start, end in gaps) if gaps else 0.0
    spans = [_Span([marks[0]], _edge(marks[0], ink, -1), 0)]
    for (before, glyph), (start, end) in zip(pairwise(marks), gaps, strict=True):
        if glyph.x in after_space or _hides_space(before, glyph, end - start - usual, ink):
            seen = end > start
            spans[-1].end = start if seen else min(start, _edge(before, ink, +1))
            spans.append(_Span([], end if seen else max(end, _edge(glyph, ink, -1)), 0))
        spans[-1].glyphs.append(glyph)
    spans[-1].end = _edge(marks[-1], ink, +1)
    for span in spans:  # Ink that was not read, such as an icon, is no part of a word.
        span.start = max(span.start, span.glyphs[0].x - 0.9 * ink.size)
        span.end = min(span.end, span.glyphs[-1].x + 0.9 * ink.size)
    return spans


def _hides_space(before: Glyph, after: Glyph, extra: float, ink: Ink) -> bool:
    pair = before.text[-1] + after.text[0]
    # A 1 or a stop stands in a blank of its own, and a number cut in two is a wrong number.
    within_number = all(character.isdigit() or character in ".,:" for character in pair)
    airy = within_number or any(character in "1.,:;/-–()'’" for character in pair)
    return extra > _SPACE * ink.size * (2.2 if within_number else 1.5 if airy else 1)


def _edge(glyph: Glyph, ink: Ink, side: int) -> float:
    """Where a word's outer character ends: at a blank, if one is near where it should be."""
    expected = glyph.x + side * nominal_width(glyph.text[0]) * ink.size / 2
    blanks = [gap[side < 0] for gap in ink.gaps]
    near = [edge for edge in blanks if abs(edge - expected) < 0.3 * ink.size]
    edge = min(near, key=lambda edge: abs(edge - expected), default=expected)
    return min(max(edge, 0.0), float(ink.crop.shape[1]))
