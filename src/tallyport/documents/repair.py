"""Lines put right where the reader cut or joined them in the wrong place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine

Belongs = Callable[[str, str], bool]
"""Whether two folded texts are the first and second part of one value."""

_COLUMN_LINES = 4


def split_at_gutters(layout: Layout) -> Layout:
    """Cut the odd line that OCR ran across a narrow gutter into the next column."""
    return Layout(piece for line in layout.lines for piece in _pieces(layout, line))


def join_fragments(layout: Layout, belongs: Belongs) -> Layout:
    """Join the parts of a value set in different sizes or one over the other, like USD and 4421."""
    joined: list[TextLine] = []
    used: set[TextLine] = set()
    for first in sorted(layout.lines, key=lambda line: (line.page.index, line.box.left)):
        if first in used:
            continue
        whole = first
        while second := next(
            (
                other
                for other in _followers(layout, whole)
                if other not in used and other is not first and belongs(whole.folded, other.folded)
            ),
            None,
        ):
            used.update((first, second))
            numbered = whole if re.search(r"\d", whole.text) else second
            whole = whole.with_words(whole.line.words + second.line.words, size=numbered.size)
        if whole is not first:
            joined.append(whole)
    return Layout([*(line for line in layout.lines if line not in used), *joined])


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
        starting = sum(abs(other.box.left - edge) < slack for other in nearby)
        ending = sum(other.box.right < edge for other in nearby)
        crossing = sum(other.box.left + slack < edge < other.box.right - slack for other in nearby)
        if min(starting, ending) >= _COLUMN_LINES and crossing <= starting // 3:
            return [line.with_words(words[:at]), line.with_words(words[at:])]
    return [line]
