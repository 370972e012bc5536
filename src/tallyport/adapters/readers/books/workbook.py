"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.archive import Allowance
from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.adapters.readers.formats import ZIP_ERRORS
from tallyport.tables.book import Book

_HIDDEN_ROW = re.compile(rb'<row [^>]*hidden="(?:1|true)"|<table:table-row [^>]*visibility="[cf]')
_FROM_1904 = re.compile(rb'date1904="(?:1|true)"')
# The records of the two binary formats that say the same.
_XLS_EPOCH = re.compile(rb"\x22\x00\x02\x00([\x00\x01])\x00")
_XLSB_EPOCH = re.compile(rb"\x99\x01[\x0c-\x7f](.)", re.DOTALL)
_CHUNK = 1 << 22


@dataclass(slots=True)
class _Inside:
    """What the library does not tell, or tells only by reading every sheet a second time."""

    from_1904: bool = False
    hidden_rows: int = 0
    has_merges: bool = False


def read_workbook(path: Path, format: str) -> Book:
    inside = _look_inside_legacy(path) if format == "xls" else _look_inside(path)
    gatherer = Gatherer()
    try:
        # A stored original has no extension, so the format is told from the bytes.
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            limits.check_sheets(len(workbook.sheet_names))
            for about in workbook.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=inside.has_merges)
                if sheet.start is None:
                    continue
                limits.check_sheet(sheet.start[0] + sheet.height, sheet.width, cells_before=0)
                merges = sheet.merged_cell_ranges if inside.has_merges else []
                gatherer.add_sheet(
                    about.name,
                    sheet.iter_rows(preserve_errors=True),
                    corner=(0, sheet.start[1]),
                    merges=[(*first, *last) for first, last in merges],
                    hidden=about.visible != SheetVisibleEnum.Visible,
                )
    except PasswordError as error:
        raise refusals.encrypted("workbook") from error
    except CalamineError as error:
        raise refusals.truncated("workbook") from error
    return gatherer.book(format, from_1904=inside.from_1904, hidden_rows=inside.hidden_rows)


def _look_inside_legacy(path: Path) -> _Inside:
    return _Inside(from_1904=_is_set(_XLS_EPOCH, path.read_bytes()), has_merges=True)


def _is_set(record: re.Pattern[bytes], content: bytes) -> bool:
    found = record.search(content)
    return bool(found and found[1][0] & 1)


def _look_inside(path: Path) -> _Inside:
    inside = _Inside()
    with zipfile.ZipFile(path) as package:
        Allowance(path.stat().st_size).spend(package.infolist())
        for name in package.namelist():
            if not re.fullmatch(r"xl/(workbook\....|worksheets/[^/]+\.xml)|content\.xml", name):
                continue
            try:
                with package.open(name) as part:
                    if name == "xl/workbook.bin":
                        return _Inside(_is_set(_XLSB_EPOCH, part.read(_CHUNK)), has_merges=True)
                    while chunk := part.read(_CHUNK):
                        inside.from_1904 |= "workbook" in name and bool(_FROM_1904.search(chunk))
                        inside.has_merges |= name != "content.xml" and b"mergeCell" in chunk
                        if (b"visibility=" if name == "content.xml" else b"hidden=") in chunk:
                            inside.hidden_rows += len(_HIDDEN_ROW.findall(chunk))
            except (*ZIP_ERRORS, zlib.error) as error:
                raise refusals.truncated("workbook") from error
    return inside
