"""A document's pages as the review page shows them, and the places on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse

from tallyport.app.store.blobs import stored_reading
from tallyport.app.store.models import Document, File
from tallyport.core.cells import Cells
from tallyport.core.evidence import Evidence
from tallyport.core.geometry import Box
from tallyport.core.reading import SET_AS_TEXT, Page, Reading

HEIGHT = 1000
"""Of every page, in the units that it is drawn in."""


@dataclass(frozen=True, slots=True)
class Sheet:
    file: File
    page: Page

    @property
    def width(self) -> int:
        return max(1, round(self.page.aspect * HEIGHT))

    @property
    def picture(self) -> str:
        return picture_address(self.file, self.page.number)

    @property
    def words(self) -> str:
        return reverse("page_words", args=[self.file.pk, self.page.number])

    def says(self, text: str, box: Box) -> bool:
        lines = (line for line in self.page.lines if box.share_inside(line.box) > 0.5)
        return any(text in line.text for line in lines)


def picture_address(file: File, number: int = 1) -> str:
    """Empty for an Office file, text or a web page, which is shown as its positioned text."""
    if file.reading is None or file.reading.format in SET_AS_TEXT:
        return ""
    return reverse("page_picture", args=[file.pk, number])


def pages_in(file: File) -> tuple[Page, ...]:
    return _reading(file.sha256, file.reading.reader_version).pages if file.reading else ()


def cells_in(file: File) -> Cells | None:
    return _reading(file.sha256, file.reading.reader_version).cells if file.reading else None


def sheets_of(document: Document) -> list[Sheet]:
    parts = document.parts.select_related("file__reading").defer("file__page_draft")
    return [Sheet(part.file, page) for part in parts for page in pages_in(part.file)]


def spots(places: Iterable[Evidence | None], sheets: Sequence[Sheet]) -> list[list[object]]:
    """For a place on a page: its index, then the box's edges. For a cell: sheet, row and column."""
    found: list[list[object]] = []
    for place in places:
        if place and place.row:
            found.append([place.sheet or "", place.row, place.column])
        if place is None or place.box is None:
            continue
        named = [
            index
            for index, sheet in enumerate(sheets)
            if (sheet.file.name, sheet.page.number) == (place.file, place.page)
        ]
        # Phones give every photo the same name.
        if len(named) > 1:
            named = [i for i in named if sheets[i].says(place.text, place.box)] or named
        if named:
            found.append([named[0], *place.box])
    return found


@lru_cache(maxsize=8)
def _reading(sha256: str, reader_version: str) -> Reading:
    return stored_reading(sha256, reader_version=reader_version)
