"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import re
import shutil
import zipfile
import zlib
from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lxml import etree
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetMetadata,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.books.folding import Folded, fold
from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.adapters.readers.books.slices import Slicer
from tallyport.adapters.readers.formats import ZIP_ERRORS
from tallyport.tables.book import Book, Merge

_HIDDEN_ROW = re.compile(rb'<row [^>]*hidden="(?:1|true)"|<table:table-row [^>]*visibility="[cf]')
_FROM_1904 = re.compile(rb'date1904="(?:1|true)"')
# The records of the two binary formats that say the same.
_XLS_EPOCH = re.compile(rb"\x22\x00\x02\x00([\x00\x01])\x00")
_XLSB_EPOCH = re.compile(rb"\x99\x01[\x0c-\x7f](.)", re.DOTALL)
_TELLING = re.compile(r"xl/(workbook\....|worksheets/[^/]+\.xml)|content\.xml")
_TOO_MANY_CELLS = re.compile("(?i)cell limit")
_CHUNK = 1 << 22
# One thread takes in their values, and cannot keep up with more.
_SLICES_AT_ONCE = 2


class _Piece(NamedTuple):
    """A sheet, or a slice of one."""

    sheet: CalamineSheet
    merges: list[Merge]
    folded: Folded | None = None


@dataclass(slots=True)
class _Inside:
    """What the library does not tell, or tells only by reading every sheet a second time."""

    from_1904: bool = False
    hidden_rows: int = 0
    has_merges: bool = False


def read_workbook(path: Path, format: str) -> Book:
    try:
        if format == "xls":
            return _read(path, format, _look_inside_legacy(path), None)
        with zipfile.ZipFile(path) as package:
            slicer = Slicer(package)
            return _read(path, format, _look_inside(package, slicer.parts.values()), slicer)
    except PasswordError as error:
        raise refusals.encrypted("workbook") from error
    except (CalamineError, *ZIP_ERRORS, zlib.error, etree.LxmlError) as error:
        if _TOO_MANY_CELLS.search(_ods_error(path) if format == "ods" else str(error)):
            raise limits.too_many_cells() from error
        raise refusals.truncated("workbook") from error


def _ods_error(path: Path) -> str:
    """The library tells what is wrong with such a file only if its name gives the format."""
    with TemporaryDirectory() as folder:
        try:
            CalamineWorkbook.from_path(shutil.copyfile(path, Path(folder, "book.ods"))).close()
        except CalamineError as error:
            return str(error)
    return ""


def _read(path: Path, format: str, inside: _Inside, slicer: Slicer | None) -> Book:
    gatherer = Gatherer()
    # A stored original has no extension, so the format is told from the bytes.
    with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
        limits.check_sheets(len(workbook.sheet_names))
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            if slicer and about.name in slicer.parts:
                pieces = _in_slices(slicer, about.name, inside)
            else:
                pieces = iter([_load(workbook, about.name, with_merges=inside.has_merges)])
            _gather(gatherer, about, pieces)
    return gatherer.book(format, from_1904=inside.from_1904, hidden_rows=inside.hidden_rows)


def _gather(gatherer: Gatherer, about: SheetMetadata, pieces: Iterator[_Piece]) -> None:
    merges: list[Merge] = []
    has_cells = False
    for sheet, own, folded in pieces:
        merges += own
        if sheet.start is None:
            continue
        has_cells, (top, left) = True, sheet.start
        limits.check_sheet(top + sheet.height, sheet.width, cells_before=0)
        if folded:
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            values += [[""]] * (folded.count - len(values))
            gatherer.add_cells(folded.rows, folded.columns, folded.distinct, values)
        # One way counts through the empty rows above, and the other holds all its rows at once.
        elif top < sheet.height:
            gatherer.add_rows(sheet.iter_rows(preserve_errors=True), corner=(0, left))
        else:
            gatherer.add_rows(sheet.to_python(preserve_errors=True), corner=sheet.start)
    if has_cells:
        hidden = about.visible != SheetVisibleEnum.Visible
        gatherer.end_sheet(about.name, merges=merges, hidden=hidden)


def _load(workbook: CalamineWorkbook, name: str, *, with_merges: bool) -> _Piece:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=with_merges)
    ranges = sheet.merged_cell_ranges if with_merges else []
    return _Piece(sheet, [(*first, *last) for first, last in ranges])


def _in_slices(slicer: Slicer, name: str, inside: _Inside) -> Iterator[_Piece]:
    is_worth_folding = True

    def load(xml: bytes) -> _Piece:
        nonlocal is_worth_folding
        if folded := fold(xml) if is_worth_folding else None:
            # Where most cells are formulas, few are the same.
            xml, is_worth_folding = folded.xml, 2 * folded.count < len(folded.distinct)
        with CalamineWorkbook.from_filelike(slicer.workbook(name, xml)) as workbook:
            return _load(workbook, name, with_merges=b"mergeCell" in xml)._replace(folded=folded)

    loading: deque[Future[_Piece]] = deque()
    with ThreadPoolExecutor(_SLICES_AT_ONCE) as threads:
        for xml in slicer.sheets(name):
            inside.hidden_rows += len(_HIDDEN_ROW.findall(xml)) if b"hidden=" in xml else 0
            loading.append(threads.submit(load, xml))
            if len(loading) > _SLICES_AT_ONCE:
                yield loading.popleft().result()
        while loading:
            yield loading.popleft().result()


def _look_inside_legacy(path: Path) -> _Inside:
    return _Inside(from_1904=_is_set(_XLS_EPOCH, path.read_bytes()), has_merges=True)


def _is_set(record: re.Pattern[bytes], content: bytes) -> bool:
    found = record.search(content)
    return bool(found and found[1][0] & 1)


def _look_inside(package: zipfile.ZipFile, sliced: Collection[str]) -> _Inside:
    inside = _Inside()
    for name in package.namelist():
        if name in sliced or not _TELLING.fullmatch(name):
            continue
        with package.open(name) as part:
            if name == "xl/workbook.bin":
                return _Inside(_is_set(_XLSB_EPOCH, part.read(_CHUNK)), has_merges=True)
            while chunk := part.read(_CHUNK):
                inside.from_1904 |= "workbook" in name and bool(_FROM_1904.search(chunk))
                inside.has_merges |= name != "content.xml" and b"mergeCell" in chunk
                if (b"visibility=" if name == "content.xml" else b"hidden=") in chunk:
                    inside.hidden_rows += len(_HIDDEN_ROW.findall(chunk))
    return inside
