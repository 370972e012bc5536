"""Lines put right where the reader cut or joined them in the wrong place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from tallyport.core.geometry import Box
from tallyport.core.reading import Word
from tallyport.core.text import fold
from tallyport.documents.date_tokens import month_names
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine

Belongs = Callable[[str, str], bool]
"""Whether two folded texts are the first and second part of one value."""

_COLUMN_LINES = 4
# In type sizes.
_WITHIN_A_WORD, _BETWEEN_WORDS, _OUT_OF_LINE = 0.06, 0.5, 0.2


def join_broken_lines(layout: Layout) -> Layout:
    """Join pieces in one size of type that stand no further apart than its words do."""
    return _joined(layout, lambda line: _continuations(layout, line), _run_on)


def split_at_gutters(layout: Layout) -> Layout:
    """Cut the odd line that OCR ran across a narrow gutter into the next column."""
    return Layout(piece for line in layout.lines for piece in _pieces(layout, line))


def join_fragments(layout: Layout, belongs: Belongs) -> Layout:
    """Join the parts of a value set in different sizes or one over the other, like USD and 4421."""

    def halves(line: TextLine) -> Iterator[TextLine]:
        return (other for other in _followers(layout, line) if belongs(line.folded, other.folded))

    return _joined(layout, halves, _one_value)


def _joined(
    layout: Layout,
    followers: Callable[[TextLine], Iterator[TextLine]],
    join: Callable[[TextLine, TextLine], TextLine],
) -> Layout:
    joined: list[TextLine] = []
    used: set[TextLine] = set()
    for first in sorted(layout.lines, key=lambda line: (line.page.index, line.box.left)):
        if first in used:
            continue
        whole = first
        while second := next(
            (other for other in followers(whole) if other not in used and other is not first), None
        ):
            used.update((first, second))
            whole = join(whole, second)
        if whole is not first:
            joined.append(whole)
    if not joined:
        return layout
    return Layout([*(line for line in layout.lines if line not in used), *joined])


def _one_value(first: TextLine, second: TextLine) -> TextLine:
    numbered = first if re.search(r"\d", first.text) else second
    return first.with_words(first.line.words + second.line.words, size=numbered.size)


def _run_on(first: TextLine, second: TextLine) -> TextLine:
    (*before, end), (start, *after) = first.line.words, second.line.words
    if abs(start.box.left - end.box.right) > _WITHIN_A_WORD * first.em:
        return first.with_words([*before, end, start, *after])
    box, confidence = Box.around([end.box, start.box]), min(end.confidence, start.confidence)
    word = Word(end.text + start.text, box, confidence, end.struck and start.struck)
    return first.with_words([*before, word, *after])


def _continuations(layout: Layout, line: TextLine) -> Iterator[TextLine]:
    slack = _OUT_OF_LINE * line.size
    for other in layout.between(line.page, line.box.centre_y - slack, line.box.centre_y + slack):
        gap = (other.box.left - line.box.right) / line.em
        is_alike = other.is_ocr == line.is_ocr and abs(other.size - line.size) < slack / 2
        if is_alike and -_WITHIN_A_WORD < gap < _BETWEEN_WORDS and other.box.right > line.box.right:
            yield other


def _followers(layout: Layout, line: TextLine) -> Iterator[TextLine]:
    if len(line.text) > 30:
        return
    if right := layout.right_of(line, reach=1.2):
        yield right
    below = layout.below(line, reach=0.8)
    if below and len(line.text) <= 5 and len(below.text) <= 10:
        yield below


def _pieces(layout: Layout, line: TextLine) -> list[TextLine]:
    words = line.line.words
    if not line.is_ocr or len(words) < 4:
        return [line]
    nearby = layout.around(line, x=0, y=8)
    for at, (before, word) in enumerate(pairwise(words), start=1):
        edge, slack = word.box.left, 0.7 * line.em
        if at < 2 or not (before.text[-1] in ",.)" or word.text[0].isupper()):
            continue
        if re.fullmatch(r"-?\d\d?", before.text) and fold(word.text) in month_names():
            continue
        starting = sum(abs(other.box.left - edge) < slack for other in nearby)
        ending = sum(other.box.right < edge for other in nearby)
        crossing = sum(other.box.left + slack < edge < other.box.right - slack for other in nearby)
        if min(starting, ending) >= _COLUMN_LINES and crossing <= starting // 3:
            return [line.with_words(words[:at]), line.with_words(words[at:])]
    return [line]
