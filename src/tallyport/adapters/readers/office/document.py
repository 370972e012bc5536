"""A Word or PowerPoint file: its own text, and that of its pictures."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from lxml import etree

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.formats import ZIP_ERRORS
from tallyport.adapters.readers.lines import (
    WHOLE_PAGE,
    belongs_to,
    clipped,
    fractions_of,
    in_reading_order,
    moved,
    placed,
    placed_lines,
    relative,
)
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.office import slides, word
from tallyport.adapters.readers.office.content import Picture, Sheet
from tallyport.adapters.readers.office.galley import page_lines
from tallyport.adapters.readers.pictures import decode_embedded
from tallyport.adapters.readers.pixels import Bitmap, cut, file_key
from tallyport.adapters.readers.zips import chunks_of
from tallyport.core.focus import Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page

_KINDS = {"docx": (word, "Word document"), "pptx": (slides, "PowerPoint presentation")}
_PARSING_ERRORS = (*ZIP_ERRORS, zlib.error, etree.XMLSyntaxError, KeyError, OverflowError)
_SMALLEST_PICTURE = 16
"""In pixels. Anything thinner is a rule or a bullet."""


class OfficeFile:
    def __init__(self, path: Path, kind: str, ocr: Ocr) -> None:
        self._key, self._ocr = file_key(path), ocr
        self._scanned: dict[Picture, Page] = {}
        parser, what = _KINDS[kind]
        with path.open("rb") as stream:
            try:
                limits.check_tags(_count_tags(stream), most=limits.MAX_OFFICE_TAGS)
                self._sheets: list[Sheet] = parser.sheets_of(stream)
            except _PARSING_ERRORS as error:
                raise refusals.truncated(what) from error
            except ValueError as error:
                if "content type" not in str(error):
                    raise refusals.truncated(what) from error
                raise refusals.unsupported(f"a template or macro-enabled {what}") from error
        if not self._sheets:
            raise refusals.no_pages(what)
        self.page_count = len(self._sheets)

    def read(self, number: int) -> Page:
        sheet = self._sheets[number - 1]
        lines, unread = page_lines(sheet), []
        for frame, picture in _pictures(sheet):
            # A logo or background recurs on every slide, and is read once.
            if picture not in self._scanned and (bitmap := self._bitmap(picture)):
                self._scanned[picture] = self._ocr.read(bitmap, number)
            if page := self._scanned.get(picture):
                lines += placed_lines(page.lines, frame)
                unread += [clipped(placed(box, frame)) for box in page.unread]
        return Page(number, sheet.width / sheet.height, _on_page(lines), tuple(unread))

    def reread(self, number: int, regions: Sequence[Box], focus: Focus) -> list[list[Line]]:
        sheet = self._sheets[number - 1]
        text = page_lines(sheet)
        found = [[line for line in text if belongs_to(line.box, region)] for region in regions]
        for frame, picture in _pictures(sheet):
            over = [index for index, region in enumerate(regions) if region.share_inside(frame)]
            if over and (bitmap := self._bitmap(picture)):
                within = [relative(regions[at], frame) for at in over]
                looks = self._ocr.reread(bitmap, within, Focus(is_third=focus.is_third))
                for index, lines in zip(over, looks, strict=True):
                    found[index] += placed_lines(lines, frame)
        return [list(_on_page(lines)) for lines in found]

    def close(self) -> None:
        self._sheets.clear()

    def _bitmap(self, picture: Picture) -> Bitmap | None:
        pixels = decode_embedded(io.BytesIO(picture.content))
        if pixels is None or min(pixels.shape[:2]) < _SMALLEST_PICTURE:
            return None
        return Bitmap((self._key, hash(picture)), cut(pixels, picture.shown))


def _count_tags(stream: IO[bytes]) -> int:
    """The libraries take every part into memory, so each must also be of its declared size."""
    with zipfile.ZipFile(stream) as package:
        return sum(
            chunk.count(b"<")
            for entry in package.infolist()
            for chunk in chunks_of(package, entry)
            if entry.filename.endswith((".xml", ".rels"))
        )


def _pictures(sheet: Sheet) -> Iterator[tuple[Box, Picture]]:
    for box, picture in sheet.pictures:
        yield fractions_of(box, Box(0, 0, sheet.width, sheet.height)), picture


def _on_page(lines: Sequence[Line]) -> tuple[Line, ...]:
    """Without what was left beside the slide."""
    shown = (line for line in lines if line.box.share_inside(WHOLE_PAGE) > 0.3)
    return in_reading_order(moved(line, clipped, scale=1) for line in shown)
