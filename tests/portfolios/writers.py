"""Saves sheets of cells as delimited text, a workbook, or HTML posing as one."""

import csv
from datetime import UTC, date, datetime
from decimal import Decimal
from html import escape
from pathlib import Path

import xlsxwriter

from tests.portfolios.countries import COUNTRIES
from tests.portfolios.voice import Month


def save(sheets, layout, path_without_suffix):
    suffix = "xls" if layout.file_type == "html" else layout.file_type
    path = Path(f"{path_without_suffix}.{suffix}")
    {"xlsx": _workbook, "html": _html}.get(layout.file_type, _text)(sheets, layout, path)
    return path


def _text(sheets, layout, path):
    (sheet,) = sheets
    down, right = layout.offset
    width = 0 if layout.ragged else max(map(len, sheet.rows))
    with path.open("w", encoding=layout.encoding, newline="") as stream:
        writer = csv.writer(stream, delimiter="\t" if path.suffix == ".tsv" else layout.separator)
        for row in [[]] * down + sheet.rows:
            cells = [None] * right + row + [None] * (width - len(row))
            writer.writerow([] if cells == [None] else cells)


def _html(sheets, layout, path):
    (sheet,) = sheets
    charset = {"cp1252": "windows-1252", "utf-8-sig": "utf-8"}.get(layout.encoding, layout.encoding)
    covered = {
        (r + i, c + j)
        for (r, c), (height, width) in sheet.merges.items()
        for i in range(height)
        for j in range(width)
        if i or j
    }
    lines = [f'<html><head><meta charset="{charset}"></head><body><table border="1">']
    for r, row in enumerate(sheet.rows):
        cells = []
        for c, value in enumerate(row):
            if (r, c) not in covered:
                span = sheet.merges.get((r, c))
                spans = f' rowspan="{span[0]}" colspan="{span[1]}"' if span else ""
                text = "&nbsp;" if value in (None, "") else escape(str(value))
                cells.append(f"<td{spans}>{f'<b>{text}</b>' if r in sheet.bold else text}</td>")
        lines.append(f"<tr>{''.join(cells)}</tr>")
    path.write_text("\n".join([*lines, "</table></body></html>"]), layout.encoding)


def _workbook(sheets, layout, path):
    down, right = layout.offset
    day = "dd/mm/yyyy" if COUNTRIES[layout.country].date_order == "dmy" else "mm/dd/yyyy"
    with xlsxwriter.Workbook(path, {"in_memory": True, "date_1904": layout.date_1904}) as book:
        # A fixed creation time keeps the bytes the same from run to run.
        book.set_properties({"created": datetime(2026, 1, 1, tzinfo=UTC)})
        patterns = {Decimal: "#,##0.00", date: day, Month: "mmm/yy", int: "0", str: "General"}
        formats = {
            (kind, bold): book.add_format({"num_format": pattern, "bold": bold})
            for kind, pattern in patterns.items()
            for bold in (False, True)
        }
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            page.set_column(right, right + max(map(len, sheet.rows)), 18)
            for (r, c), (height, width) in sheet.merges.items():
                if height * width > 1:
                    top, left = r + down, c + right
                    page.merge_range(top, left, top + height - 1, left + width - 1, "")
            for r, row in enumerate(sheet.rows):
                for c, value in enumerate(row):
                    if value not in (None, ""):
                        style = formats[type(value), r in sheet.bold]
                        page.write(r + down, c + right, value, style)
