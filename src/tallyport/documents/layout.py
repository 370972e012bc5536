"""Which lines of a document stand next to which."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil, floor
from statistics import median

from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.documents import limits
from tallyport.documents.lines import PageRef, TextLine

_HALF_OF_TALLEST_TYPE = 0.06
_STRIPS = 32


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
        self._strips: dict[tuple[PageRef, int, int], list[TextLine]] = {}
        self._beside: dict[tuple[TextLine, bool], TextLine | None] = {}

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Layout:
        count = sum(len(page.lines) for part in parts for page in part.reading.pages)
        limits.check_count(count, most=limits.MAX_LINES, of="lines and cells")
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
        return _between(self._by_height.get(page, []), top, bottom)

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
        limits.check_count(len(level) + 1, most=limits.MAX_IN_A_ROW, of="cells side by side")
        return sorted(level, key=lambda other: other.box.left)

    def left_of(self, line: TextLine, *, reach: float) -> TextLine | None:
        return self._nearest_beside(line, reach, leftward=True)

    def right_of(self, line: TextLine, *, reach: float) -> TextLine | None:
        return self._nearest_beside(line, reach, leftward=False)

    def _nearest_beside(self, line: TextLine, reach: float, *, leftward: bool) -> TextLine | None:
        def gap(other: TextLine) -> float:
            return -other.box.shared_width(line.box)

        def is_on_that_side(other: TextLine) -> bool:
            centre = other.box.centre_x
            return centre < line.box.left if leftward else centre > line.box.right

        if (line, leftward) not in self._beside:
            others = filter(is_on_that_side, self.row(line))
            self._beside[line, leftward] = min(others, key=gap, default=None)
        nearest = self._beside[line, leftward]
        return nearest if nearest and gap(nearest) <= reach * max(line.em, nearest.em) else None

    def above(self, line: TextLine, *, reach: float) -> TextLine | None:
        return next(self._stacked(line, line.box, reach, upward=True), None)

    def below(self, line: TextLine, *, reach: float) -> TextLine | None:
        return next(self._stacked(line, line.box, reach, upward=False), None)

    def column_above(self, line: TextLine, box: Box, *, reach: float) -> Iterator[TextLine]:
        """The lines over a part of this one, nearest first, until a gap wider than `reach`."""
        edge = line.box.top
        for count, other in enumerate(self._stacked(line, box, 1 / line.size, upward=True), 1):
            if edge - other.box.bottom > reach * line.size:
                return
            limits.check_count(count, most=limits.MAX_IN_A_COLUMN, of="figures in one column")
            edge = min(edge, other.box.top)
            yield other

    def _stacked(
        self, line: TextLine, box: Box, reach: float, *, upward: bool
    ) -> Iterator[TextLine]:
        step = 0.45 * line.size
        # A tall neighbour's middle can lie well beyond the reach of its edge.
        far = reach * line.size + min(_HALF_OF_TALLEST_TYPE, self._tallest.get(line.page, 0))
        middle, strip = _middle(line), self._strip(line.page, box)
        if upward:
            band = _between(strip, line.box.top - far, middle - step)[::-1]
        else:
            band = _between(strip, middle + step, line.box.bottom + far)
        for other in band:
            narrower = min(box.width, other.box.width)
            if (
                other.box.shared_width(box) > 0.3 * narrower
                and -other.box.shared_height(line.box) <= reach * line.size
            ):
                yield other

    @cached_property
    def _tallest(self) -> dict[PageRef, float]:
        return {page: max(line.box.height for line in lines) for page, lines in self.pages.items()}

    def _strip(self, page: PageRef, box: Box) -> list[TextLine]:
        """From the top down, the lines that may be over or under the box, and few others."""
        first, last = floor(box.left * _STRIPS), ceil(box.right * _STRIPS)
        if (page, first, last) not in self._strips:
            left, right = first / _STRIPS, last / _STRIPS
            self._strips[page, first, last] = [
                line
                for line in self._by_height.get(page, [])
                if line.box.right >= left and line.box.left <= right
            ]
        return self._strips[page, first, last]


def page_refs(parts: Sequence[Part]) -> list[PageRef]:
    pages = [(at, part, page) for at, part in enumerate(parts) for page in part.reading.pages]
    return [
        PageRef(index, at, part.name, page.number, page.aspect)
        for index, (at, part, page) in enumerate(pages)
    ]


def _middle(line: TextLine) -> float:
    return line.box.centre_y


def _between(lines: list[TextLine], top: float, bottom: float) -> list[TextLine]:
    return lines[bisect_left(lines, top, key=_middle) : bisect_right(lines, bottom, key=_middle)]
