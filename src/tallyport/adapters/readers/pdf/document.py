"""A PDF file."""

from __future__ import annotations

import cmath
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from tallyport.adapters.readers import refusals
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.pdf.layer import Character, characters_of
from tallyport.adapters.readers.pdf.mixed import MixedPages
from tallyport.adapters.readers.pdf.page import PDFIUM, PdfPage
from tallyport.adapters.readers.pixels import Canvas, Pixels, as_jpeg, file_key
from tallyport.core.focus import Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page

_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
_MORE_THAN_A_STAMP = 60


@dataclass(frozen=True, slots=True)
class _ClosedPage:
    """Open only while it is drawn: PDFium keeps a page's decoded pictures until it is closed."""

    key: Hashable
    size: tuple[int, int]
    open: Callable[[], AbstractContextManager[PdfPage]]

    def view(self, region: Box, scale: float) -> Pixels:
        with PDFIUM, self.open() as page:
            return page.view(region, scale)


class PdfFile:
    def __init__(self, path: Path, ocr: Ocr) -> None:
        self._path, self._ocr, self._mixed = path, ocr, MixedPages(ocr)
        with PDFIUM:
            try:
                self._document = pypdfium2.PdfDocument(path)
            except pypdfium2.PdfiumError as error:
                refusal = refusals.encrypted if error.err_code in _LOCKED else refusals.truncated
                raise refusal("PDF") from error
            self.page_count = len(self._document)

    def read(self, number: int) -> Page:
        with self._page(number) as page:
            if characters := characters_of(page):
                if turns := self._turns(page, characters):
                    page = page.turned(turns)
                    characters = characters_of(page)
                return self._mixed.read(page, characters, number)
        return self._ocr.read(self._closed(page, number), number)

    def reread(self, number: int, regions: Sequence[Box], focus: Focus) -> list[list[Line]]:
        with self._page(number) as page:
            characters = characters_of(page)
            upright = page.turned(self._turns(page, characters))
            if characters:
                return self._ocr.reread_upright(upright, regions, focus)
        return self._ocr.reread_upright(self._closed(upright, number), regions, focus)

    def draw(self, number: int, *, for_model: bool = False) -> bytes:
        with self._page(number) as page:
            upright = page.turned(self._turns(page, characters_of(page)))
            return as_jpeg(upright, for_model=for_model)

    def close(self) -> None:
        with PDFIUM:
            self._document.close()

    def _turns(self, page: PdfPage, characters: Sequence[Character]) -> int:
        """Much text shows which way is up. A stamp on a scan does not, so the pixels decide."""
        if len(characters) < _MORE_THAN_A_STAMP:
            return self._ocr.turns_of(page)
        headings = Counter(
            round(cmath.phase(one.run.heading) / (cmath.pi / 2)) % 4 for one in characters
        )
        ((turns, count),) = headings.most_common(1)
        return turns if count > 0.7 * len(characters) else 0

    def _closed(self, page: PdfPage, number: int) -> Canvas:
        return _ClosedPage(page.key, page.size, partial(self._page, number))

    @contextmanager
    def _page(self, number: int) -> Iterator[PdfPage]:
        with PDFIUM:
            try:
                page = PdfPage(self._document[number - 1], (file_key(self._path), number))
            except pypdfium2.PdfiumError as error:
                raise refusals.truncated(f"PDF's page {number}") from error
        try:
            yield page
        finally:
            with PDFIUM:
                page.handle.close()
