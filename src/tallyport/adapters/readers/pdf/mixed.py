"""A page with a text layer: its true text, and OCR of whatever else is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tallyport.adapters.readers.lines import WHOLE_PAGE, clipped, in_reading_order, line_of
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.pdf.fonts import FontCheck
from tallyport.adapters.readers.pdf.layer import Character
from tallyport.adapters.readers.pdf.page import PdfPage
from tallyport.adapters.readers.pdf.typesetting import SetLine, set_lines, spelt
from tallyport.adapters.readers.pdf.visibility import visible
from tallyport.adapters.readers.pixels import Pixels, cut, difference
from tallyport.adapters.readers.strikes import is_ruled_through
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page, Word


class MixedPages:
    """Reads the pages of one file."""

    def __init__(self, ocr: Ocr) -> None:
        self._ocr, self._fonts = ocr, FontCheck(ocr.networks)

    def read(self, page: PdfPage, characters: Sequence[Character], number: int) -> Page:
        shown, bare = page.view(WHOLE_PAGE, 1), _drawn_without(page, characters)
        seen = visible(page, characters, difference(shown, bare))
        if broken := self._fonts.broken(page, seen, shown):
            seen = [one for one in seen if one.run.font not in broken]
            bare = _drawn_without(page, [one for one in characters if one.run.font not in broken])
        del shown
        lines = [_line(page, line, bare) for line in set_lines(seen)]
        rest = Page(number, page.points[0] / page.points[1], ())
        if page.may_hold_lettering() or broken:
            rest = self._ocr.read_upright(bare, number)
        # A shadow or glow is often a picture of the very same words.
        drawn = [line for line in rest.lines if not _echoes(line.box, lines)]
        unread = tuple(box for box in rest.unread if not _echoes(box, lines))
        return replace(rest, lines=in_reading_order(lines + drawn), unread=unread)


def _drawn_without(page: PdfPage, characters: Sequence[Character]) -> Pixels:
    with page.without(run.handle for run in {one.run for one in characters}):
        return page.view(WHOLE_PAGE, 1)


def _line(page: PdfPage, line: SetLine, bare: Pixels) -> Line:
    words = []
    for sorts in line.words:
        box, text = clipped(page.fractions(line.corners(sorts))), spelt(sorts)
        level = line.heading.real > 0.99
        struck = level and any(map(str.isalnum, text)) and is_ruled_through(cut(bare, box))
        words.append(Word(text, box, struck=struck))
    bold = sum(sort.bold for sort in line.sorts) > len(line.sorts) / 2
    return line_of(words, size=line.size / page.points[1], source="text", bold=bold)


def _echoes(box: Box, lines: Sequence[Line]) -> bool:
    alike = (line.box for line in lines if line.box.height > box.height / 2.5)
    return sum(box.share_inside(other) for other in alike) > 0.5
