"""The part of a document that each of several like headings rules."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine


def cells_under(layout: Layout, headings: Sequence[TextLine]) -> dict[TextLine, set[TextLine]]:
    """Each line goes to the last row of headings before it, and there to the one over it."""
    rows = _rows(headings)
    cells: dict[TextLine, set[TextLine]] = {heading: set() for heading in headings}
    current: list[TextLine] = []
    for line in layout.lines:
        while rows and _starts_by(rows[0][0], line):
            current = rows.pop(0)
        if current:
            cells[max(current, key=lambda heading: _affinity(heading, line))].add(line)
    return cells


def _rows(headings: Sequence[TextLine]) -> list[list[TextLine]]:
    rows: list[list[TextLine]] = []
    for heading in sorted(headings, key=lambda line: line.order):
        first = rows[-1][0] if rows else heading
        level = first.page == heading.page and heading.box.top - first.box.top < 1.5 * first.size
        if rows and level:
            rows[-1].append(heading)
        else:
            rows.append([heading])
    return rows


def _starts_by(heading: TextLine, line: TextLine) -> bool:
    """A badge beside a heading often sits a little higher than the heading does."""
    start = heading.page.index, heading.box.top - 0.6 * heading.size
    return start <= (line.page.index, line.box.centre_y)


def _affinity(heading: TextLine, line: TextLine) -> float:
    shared = heading.box.shared_width(line.box)
    # What overlaps no heading belongs to the card that starts on its left.
    return shared if shared > 0 or heading.box.left < line.box.left else shared - 0.1
