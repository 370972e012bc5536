"""A month and a price that OCR ran together, as in "+2KJAN 5" and "5 FEBP34,800"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tallyport.core.reading import Word
from tallyport.core.text import fold
from tallyport.documents.currencies import MARKS
from tallyport.documents.date_tokens import month_names
from tallyport.documents.layout import Layout
from tallyport.documents.lines import Span, TextLine

_MONTH = "|".join(sorted(month_names(), key=len, reverse=True))
_SIGN = "|".join(filter(str.isalpha, MARKS))
_FIRST_HALF = re.compile(
    rf"\+\d\d?k(?=(?:{_MONTH})(?![a-z]))|(?<![a-z])(?:{_MONTH})(?=(?:{_SIGN})\d\d?[.,]\d{{3}})"
)


def with_months_apart(layout: Layout) -> Layout:
    if not any(_is_glued(line) for line in layout.lines):
        return layout
    return Layout(
        line.with_words(list(_words(line))) if _is_glued(line) else line for line in layout.lines
    )


def _is_glued(line: TextLine) -> bool:
    return line.is_ocr and _FIRST_HALF.search(line.folded) is not None


def _words(line: TextLine) -> Iterator[Word]:
    for start, word in zip(line.starts, line.line.words, strict=True):
        cuts = [
            0,
            *(match.end() for match in _FIRST_HALF.finditer(fold(word.text))),
            len(word.text),
        ]
        for first, last in pairwise(cuts):
            part = Span(line, start + first, start + last)
            yield replace(word, text=part.text, box=part.box)
