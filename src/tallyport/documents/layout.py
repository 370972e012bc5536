"""Which lines of a document stand next to which."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from statistics import median

from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.documents.lines import PageRef, TextLine

_HALF_OF_TALLEST_TYPE = 0.06


class Layout:
    """Distances are in type sizes, so that rules hold for any page size or resolution."""

    def __init__(self, lines: Iterable[TextLine]) -> None:
        self.lines = sorted(lines, key=lambda line: line.order)
        self.pages: dict[PageRef, list[TextLine]] = defaultdict(list)
        for line in self.lines:
            self.pages[line.page].append(line)
        self.pages = dict(self.pages)
        self._by_height = {page: sorted(lines, key=_middle) for page, lines in self.pages.items()}
        self._level: dict[TextLine, list[TextLine]] = {}

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Layout:
        return cls(
            TextLine(line, ref)
            for ref in page_refs(parts)
            for line in parts[ref.part].reading.pages[ref.number - 1].lines
            if line.words
        )

    @cached_property
    def body_size(self) -> float:
        """The size of running text: long lines count for more than short ones."""
        sizes = [line.size for line in self.lines for _ in range(1 + len(line.text) // 20)]
        return median(sizes) if sizes else 0.0

    def is_typed(self, page: PageRef) -> bool:
        """Whether most of the page's text comes from the file itself, not from OCR."""
        return page in self._typed_pages

    @cached_property
    def _typed_pages(self) -> set[PageRef]:
        return {
            page
            for page, lines in self.pages.items()
            if sum(len(line.text) * (-1 if line.is_ocr else 1) for line in lines) > 0
        }

    def between(self, page: PageRef, top: float, bottom: float) -> list[TextLine]:
        """The lines whose middle lies between two heights, from the top down."""
        lines = self._by_height.get(page, [])
        return lines[
            bisect_left(lines, top, key=_middle) : bisect_right(lines, bottom, key=_middle)
        ]

    def within(self, page: PageRef, region: Box) -> list[TextLine]:
        band = self.between(page, region.top, region.bottom)
        return [line for line in band if line.box.shared_width(region) > 0]

    def around(self, line: TextLine, *, x: float, y: float) -> list[TextLine]:
        region = line.box.padded(x=x * line.em, y=y * line.size)
        return [other for other in self.within(line.page, region) if other is not line]

    def row(self, line: TextLine) -> list[TextLine]:
        """The other lines level with this one, from left to right."""
        if line not in self._level:
            self._level[line] = self._level_with(line)
        return list(self._level[line])

    def _level_with(self, line: TextLine) -> list[TextLine]:
        reach = 3 * line.size
        level = [
            other
            for other in self.between(line.page, line.box.top - reach, line.box.bottom + reach)
            if other is not line
            and other.box.shared_height(line.box) > 0.5 * min(other.box.height, line.box.height)
        ]
        return sorted(level, key=lambda other: other.box.left)

    def left_of(self, line: TextLine, *, reach: float) -> TextLine | None:
        before = [other for other in self.row(line) if other.box.centre_x < line.box.left]
        return _nearest_beside(line, before, reach)

    def right_of(self, line: TextLine, *, reach: float) -> TextLine | None:
        after = [other for other in self.row(line) if other.box.centre_x > line.box.right]
        return _nearest_beside(line, after, reach)

    def above(self, line: TextLine, *, reach: float) -> TextLine | None:
        return next(self._stacked(line, line.box, reach, upward=True), None)

    def below(self, line: TextLine, *, reach: float) -> TextLine | None:
        return next(self._stacked(line, line.box, reach, upward=False), None)

    def column_above(self, line: TextLine, box: Box, *, reach: float) -> Iterator[TextLine]:
        """The lines over a part of this one, nearest first, until a gap wider than `reach`."""
        edge = line.box.top
        for other in self._stacked(line, box, 1 / line.size, upward=True):
            if edge - other.box.bottom > reach * line.size:
                return
            edge = min(edge, other.box.top)
            yield other

    def _stacked(
        self, line: TextLine, box: Box, reach: float, *, upward: bool
    ) -> Iterator[TextLine]:
        step = 0.45 * line.size
        # A tall neighbour's middle can lie well beyond the reach of its edge.
        far = reach * line.size + _HALF_OF_TALLEST_TYPE
        middle = _middle(line)
        if upward:
            band = self.between(line.page, line.box.top - far, middle - step)[::-1]
        else:
            band = self.between(line.page, middle + step, line.box.bottom + far)
        for other in band:
            narrower = min(box.width, other.box.width)
            if (
                other.box.shared_width(box) > 0.3 * narrower
                and -other.box.shared_height(line.box) <= reach * line.size
            ):
                yield other


def page_refs(parts: Sequence[Part]) -> list[PageRef]:
    pages = [(at, part, page) for at, part in enumerate(parts) for page in part.reading.pages]
    return [
        PageRef(index, at, part.name, page.number, page.aspect)
        for index, (at, part, page) in enumerate(pages)
    ]


def _middle(line: TextLine) -> float:
    return line.box.centre_y


def _nearest_beside(line: TextLine, others: list[TextLine], reach: float) -> TextLine | None:
    def gap(other: TextLine) -> float:
        return -other.box.shared_width(line.box)

    nearest = min(others, key=gap, default=None)
    return nearest if nearest and gap(nearest) <= reach * max(line.em, nearest.em) else None
