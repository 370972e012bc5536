"""Reads a file that needs no OCR. Runs only in the child process."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.books.delimited import in_utf8, read_delimited, regular_lines
from tallyport.adapters.readers.books.files import read_book
from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.adapters.readers.lines import in_reading_order
from tallyport.adapters.readers.looks.marking import looks_of, marked
from tallyport.adapters.readers.office.content import Block
from tallyport.adapters.readers.office.galley import Galley, page_lines
from tallyport.adapters.readers.plain.flow import Flow, flow_of
from tallyport.adapters.readers.plain.grids import sheet_of
from tallyport.adapters.readers.plain.headlines import raise_headlines
from tallyport.adapters.readers.plain.letters import trim_letter
from tallyport.adapters.readers.plain.text import as_html
from tallyport.core.cells import Cells
from tallyport.core.problems import RefusedError
from tallyport.core.reading import Page, Reading
from tallyport.core.text import composed
from tallyport.tables.book import Book
from tallyport.tables.cells import cells_of

_WIDTH, _MARGIN = 720.0, 40.0
_SHORTEST, _TALLEST = 500.0, 2000.0
_TAG = re.compile(r"</(?:p|div|li|td|span|a|b|strong|h[1-6])>|<br ?/?>", re.IGNORECASE)
_PIPE_RULE = re.compile(r"^[ |:]*-{3,}[ :]*\|[ |:-]*$", re.MULTILINE)
_SEPARATOR = re.compile(r"[^\d\s],\S|,[^\d\s]|[\t|]|;\S")
"""Prose has a space after its commas, unless they are in a number."""
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\u200b\ufeff]")
_SURELY_A_TABLE = 8
"""So many lines of delimited text are no prose that happens to have commas."""
_LONG_TABLE = 200
"""In rows. A page with a longer one is an export, and is not set as pages."""


def read_plain(path: Path, format: str) -> Reading:
    """Text and web pages have pages, and cells too if they hold a table. The pack chooses."""
    if format == "workbook":
        return Reading(format, (), _workbook(path))
    text = in_utf8(path).decode()
    if format == "webpage" and "urn:schemas-microsoft-com:office:spreadsheet" in text[:2000]:
        return Reading(format, (), _workbook(path))
    is_markup = format == "webpage" or len(_TAG.findall(text, 0, 20_000)) > 2
    cells = None
    if not is_markup:
        lines = text.splitlines()
        limits.check_records(len(lines), cells=0)
        regular, sampled = (0, 0) if _PIPE_RULE.search(text) else regular_lines(lines)
        if regular >= _SURELY_A_TABLE and regular >= 0.7 * sampled:
            return Reading(format, (), _delimited(path))
        limits.check_text(len(text))
        is_prose = 2 * regular < sampled and not _SEPARATOR.search(text)
        cells = _if_delimited(path) if regular > 1 and not is_prose else None
        text = as_html(lines)
    limits.check_tags(text.count("<"))
    flow = flow_of(text)
    trim_letter(flow.passages, subject=flow.title)
    cells = _tables_in(flow) or cells
    if any(table.is_data and table.height > _LONG_TABLE for table in flow.tables):
        return Reading(format, (), cells)
    limits.check_text(sum(len(passage.text) for passage in flow.passages))
    for passage in flow.passages:
        if passage.is_a_struck_item:
            passage.drop()
    raise_headlines(flow.passages)
    return Reading(format, _pages(flow.blocks), cells)


def _workbook(path: Path) -> Cells:
    cells = _within_limits(read_book(path))
    return marked(cells, looks_of(path, cells))


def _delimited(path: Path) -> Cells:
    return marked(_within_limits(read_delimited(path)), {})


def _within_limits(book: Book) -> Cells:
    rows = sum(len(sheet.cells) for sheet in book.sheets)
    limits.check_records(rows, cells=sum(sheet.cells.size for sheet in book.sheets))
    cells = cells_of(book)
    return replace(cells, texts=[composed(_CONTROLS.sub("", text)) for text in cells.texts])


def _if_delimited(path: Path) -> Cells | None:
    try:
        return _delimited(path)
    except RefusedError:
        return None  # Prose need not close its quotation marks.


def _tables_in(flow: Flow) -> Cells | None:
    """Only cells tell colours, so a page with coloured figures has them too."""
    if not any(one.is_tabular or one.has_coloured_figures for one in flow.passages):
        return None
    rows, merges, looks = sheet_of(flow.passages)
    gatherer = Gatherer()
    gatherer.add_sheet("", rows, merges=merges)
    return marked(_within_limits(gatherer.book("html")), {"": looks})


def _pages(blocks: list[Block]) -> tuple[Page, ...]:
    galley = Galley()
    galley.add(blocks, left=_MARGIN, top=0, width=_WIDTH - 2 * _MARGIN)
    end = max((line.box.bottom for line in galley.lines), default=0)
    height = min(max(end + 2 * _MARGIN + 1, _SHORTEST), _TALLEST)
    sheets = galley.pages(width=_WIDTH, height=height, margin=_MARGIN)
    return tuple(
        Page(number, _WIDTH / height, in_reading_order(page_lines(sheet)))
        for number, sheet in enumerate(sheets, start=1)
    )
