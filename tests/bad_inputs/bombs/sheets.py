"""Workbooks, delimited text, web pages and plain text."""

import io

import xlwt

from tests.bad_inputs.bombs.case import NOTHING, READ, Case
from tests.bad_inputs.bombs.packing import (
    MB,
    deflated,
    replacing,
    swollen,
    understated,
    with_entities,
    with_part,
)
from tests.tables import files
from tests.tables.driver import TAPE

SHEET, STRINGS, CONTENT = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "content.xml"
ROWS = files.cells(TAPE)
ODS_END = b'repeated="1024"/>'
ODS_VALUE = b' office:value-type="float" office:value="1"/>'


def xlsx():
    return files.xlsx(TAPE)


def xlsx_with(rows):
    return replacing(xlsx(), SHEET, b"</sheetData>", rows + b"</sheetData>")


def stray(column, row):
    return xlsx_with(b'<row r="%d"><c r="%s%d"><v>1</v></c></row>' % (row, column, row))


def formatted_rows():
    row = b'<row r="%d" s="1" customFormat="1"><c r="A%d" s="1"/></row>'
    return xlsx_with(b"".join(row % (n, n) for n in range(8, 1_048_577)))


def merged(*ranges):
    cells = b"".join(b'<mergeCell ref="%s"/>' % one for one in ranges)
    end = b"</sheetData>"
    return replacing(xlsx(), SHEET, end, end + b"<mergeCells>%s</mergeCells>" % cells)


def one_string_everywhere():
    rows = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
    return replacing(xlsx_with(rows * 2000), STRINGS, b"Contrato", b"word " * 6000)


def ods(old, new):
    return replacing(files.ods(ROWS), CONTENT, old, new)


def xls_with_a_stray_cell():
    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Plan1")
    for r, row in enumerate(ROWS):
        for c, value in enumerate(row):
            sheet.write(r, c, value)
    sheet.write(65_535, 255, 1)
    book.save(stream)
    return stream.getvalue()


def html(rows):
    return files.html(ROWS).replace(b"</table>", rows + b"</table>")


def table(make, outcome, *, is_heavy=False):
    return Case(make, outcome, "receivables", is_heavy)


_CELLS = "too_many_cells"
CASES = {
    "xlsx of zeros": table(
        lambda: with_part(xlsx(), SHEET, lambda _: deflated(megabytes=300)), "too_large"
    ),
    "xlsx that understates": table(
        lambda: with_part(xlsx(), STRINGS, lambda part: understated(part, megabytes=300)),
        "truncated",
    ),
    "xlsx that claims a million rows": table(
        lambda: replacing(xlsx(), SHEET, b'ref="A1:F7"', b'ref="A1:XFD1048576"'), READ
    ),
    "xlsx with a million formatted rows": table(formatted_rows, READ),
    "xlsx with an empty cell at XFD1048576": table(
        lambda: xlsx_with(b'<row r="1048576"><c r="XFD1048576" s="1"/></row>'), READ
    ),
    "xlsx with a value at XFD1048576": table(lambda: stray(b"XFD", 1_048_576), _CELLS),
    "xlsx with a value at CA1048576": table(
        lambda: stray(b"CA", 1_048_576), "too_large", is_heavy=True
    ),
    "xlsx with a value at A1048576": table(lambda: stray(b"A", 1_048_576), READ),
    "xlsx merged to its end": table(lambda: merged(b"A9:XFD1048576"), READ),
    "xlsx merged over and over": table(lambda: merged(*[b"G1:XFD1048576"] * 50_000), READ),
    "xlsx that claims 4 billion strings": table(
        lambda: replacing(xlsx(), STRINGS, b'uniqueCount="', b'uniqueCount="40000000'), READ
    ),
    "xlsx of one endless string": table(
        lambda: swollen(xlsx(), STRINGS, b"Ana Lima", b"word ", megabytes=20), "too_large"
    ),
    "xlsx with one long string everywhere": table(
        one_string_everywhere, "too_large", is_heavy=True
    ),
    "xlsx of entities": table(lambda: with_entities(xlsx(), STRINGS, b"Ana Lima"), "truncated"),
    "xls with a value at IV65536": table(xls_with_a_stray_cell, READ, is_heavy=True),
    "ods with a million empty rows": table(lambda: files.ods(ROWS), READ),
    "ods with a value repeated": table(lambda: ods(ODS_END, ODS_END[:-2] + ODS_VALUE), _CELLS),
    "ods of entities": table(lambda: with_entities(files.ods(ROWS), CONTENT, b"Ana"), "truncated"),
    "csv of one endless line": table(lambda: b"word " * (10 * MB), "too_large"),
    "csv of 100,000 columns": table(lambda: (b"a;" * 100_000 + b"\n") * 100, _CELLS),
    "csv of separators": table(lambda: b";" * (50 * MB), "too_large"),
    "csv with a million empty rows": table(lambda: TAPE.encode() + b";;;;;\n" * 10**6, READ),
    "csv of line ends": table(lambda: TAPE.encode() + b"\n" * (50 * MB), _CELLS),
    "html of vast spans": table(
        lambda: html(b"<tr>" + b'<td colspan="1000" rowspan="1000">a' * 50_000), _CELLS
    ),
    "html of tags": table(lambda: html(b"<i>a</i>" * 5_000_000), "too_large"),
    "web page of vast spans": Case(
        lambda: html((b"<tr>" + b'<td colspan="1000" rowspan="1000">a' * 50) * 50), _CELLS
    ),
    "web page of crowded cells": Case(
        lambda: b"<table style='font-size:6px'>" + (b"<tr>" + b"<td>a" * 40) * 190, "too_large"
    ),
    "text of one endless word": Case(lambda: b"Tour " + b"a" * 100_000, NOTHING),
    "text of one line of prices": Case(lambda: b"Korea 5D4N " + b"P34,800 " * 20_000, "too_large"),
    "text of open comments": Case(lambda: b"Tour " + b"<!--" * 100_000, NOTHING),
}
