"""Small spreadsheets as bytes, in every format that is read."""

import io
import struct
import zipfile
from datetime import date
from html import escape

import xlsxwriter

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cells(text):
    """Rows from lines with `;` between their cells."""
    return [line.split(";") for line in text.splitlines()]


def xlsx(sheets, *, change=None, **options):
    """`sheets` is rows, lines of text, or a dict of either. `change` gets the sheets to add to."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, **options}) as book:
        day = book.add_format({"num_format": "dd/mm/yyyy"})
        for name, rows in (sheets if isinstance(sheets, dict) else {"Plan1": sheets}).items():
            sheet = book.add_worksheet(name)
            for r, row in enumerate(cells(rows) if isinstance(rows, str) else rows):
                for c, value in enumerate(row):
                    if isinstance(value, str) and value.startswith("#"):
                        sheet.write_formula(r, c, "=1/0", None, value)
                    elif value not in (None, ""):
                        sheet.write(r, c, value, day if isinstance(value, date) else None)
        if change:
            change(book, *book.worksheets())
    return content.getvalue()


def xlsm(rows):
    with zipfile.ZipFile(io.BytesIO(xlsx(rows))) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"openxmlformats-officedocument.spreadsheetml.sheet.main",
        b"ms-excel.sheet.macroEnabled.main",
    )
    return _zipped(parts)


def xlsb(rows, *, from_1904=False):
    """Dates are written as plain serial numbers."""

    def record(kind, body=b""):
        assert len(body) < 128
        head = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return head + bytes([len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    epoch = date(1904, 1, 1) if from_1904 else date(1899, 12, 30)
    sheet = record(129) + record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    sheet += record(145)
    for r, row in enumerate(rows):
        sheet += record(0, struct.pack("<I", r) + bytes(13))
        for c, value in enumerate(row):
            start = struct.pack("<2I", c, 0)
            if isinstance(value, str):
                sheet += record(6, start + wide(value))
            elif value is not None:
                number = (value - epoch).days if isinstance(value, date) else value
                sheet += record(5, start + struct.pack("<d", number))
    book = record(131) + record(153, struct.pack("<3I", from_1904, 0, 0)) + record(143)
    book += record(156, struct.pack("<2I", 0, 1) + wide("rId1") + wide("Plan1"))
    return _zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": _relation("officeDocument", "xl/workbook.bin"),
            "xl/workbook.bin": book + record(144) + record(132),
            "xl/_rels/workbook.bin.rels": _relation("worksheet", "worksheets/sheet1.bin"),
            "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
        }
    )


def _relation(kind, target):
    one = f'<Relationship Id="rId1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
    return f"<Relationships>{one}</Relationships>"


def ods(rows):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    # As LibreOffice ends a formatted sheet.
    body += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Plan1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def html(rows):
    lines = (
        "".join(f"<td>{'&nbsp;' if v is None else escape(str(v))}</td>" for v in row)
        for row in rows
    )
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"<html><body><table>{table}</table></body></html>".encode()


def spreadsheet_ml(rows):
    def cell(position, value):
        kind = "DateTime" if isinstance(value, date) else "String"
        text = f"{value}T00:00:00.000" if isinstance(value, date) else escape(str(value))
        kind = "Number" if isinstance(value, int | float) else kind
        return f'<Cell ss:Index="{position}"><Data ss:Type="{kind}">{text}</Data></Cell>'

    body = "".join(
        f'<Row ss:Index="{number}">'
        + "".join(cell(at, value) for at, value in enumerate(row, 1) if value is not None)
        + "</Row>"
        for number, row in enumerate(rows, 1)
        if row
    )
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="Plan1"><Table>{body}</Table></Worksheet></Workbook>'
    ).encode()


def _zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return content.getvalue()
