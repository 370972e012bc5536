from __future__ import annotations

import cv2

from tallyport.adapters.readers.lines import WHOLE_PAGE, in_reading_order, line_of
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.pdf.layer import characters_of
from tallyport.adapters.readers.pdf.page import PdfPage
from tallyport.adapters.readers.pdf.typesetting import set_lines, spelt
from tallyport.adapters.readers.pixels import cut
from tallyport.core.reading import Page, Word


class MixedPages:
    def __init__(self, ocr: Ocr) -> None:
        self._ocr = ocr

    def read(self, page: PdfPage, number: int) -> Page:
        characters = characters_of(page)
        if not characters:
            return self._ocr.read(page, number)
        shown = page.view(WHOLE_PAGE, 1)
        with page.without(run.handle for run in {c.run for c in characters}):
            bare = page.view(WHOLE_PAGE, 1)
        change = cv2.absdiff(shown, bare)
        characters = [
            c
            for c in characters
            if c.text == " "
            or (
                c.ink.share_inside(WHOLE_PAGE) > 0.5
                and cut(change, c.ink.padded(x=0, y=0)).max() > 16
            )
        ]
        lines = [
            line_of(
                [
                    Word(spelt(w), page.fractions(line.corners(w)).padded(x=0, y=0))
                    for w in line.words
                ],
                size=line.size / page.points[1],
                source="text",
                bold=sum(s.bold for s in line.sorts) > len(line.sorts) / 2,
            )
            for line in set_lines(characters)
        ]
        rest = self._ocr.scan(bare, number, [line.box for line in lines])
        return Page(number, rest.aspect, in_reading_order([*lines, *rest.lines]), rest.unread)
