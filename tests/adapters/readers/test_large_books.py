"""A large file is read in pieces, and must give the book that it gives when read whole."""

import io
import random
import re
import zipfile
from datetime import date

import pytest
import xlsxwriter

from tallyport.adapters.readers.ahead import BookAhead
from tallyport.adapters.readers.books import delimited, regular, slices
from tallyport.adapters.readers.books.folding import fold
from tallyport.core.problems import RefusedError
from tests.tables.driver import book_of

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*, inline=False):
    content = io.BytesIO()
    options = {"constant_memory": inline, "default_date_format": "dd/mm/yyyy"}
    with xlsxwriter.Workbook(content, options) as book:
        sheet = book.add_worksheet("Rows")
        sheet.merge_range(2, 1, 2, 3, "Title")
        for row in [*range(4, 300), *range(500, 700)]:
            sheet.set_row(row, None, None, {"hidden": row % 100 == 7})
            values = ["</row><row r='1'> é", date(2026, 1, 1 + row % 2), row // 9 / 8, row % 2 == 0]
            sheet.write_row(row, 1 + row // 600, values)
        sheet.write_string(700, 3, "1.234,50")
        sheet.write_formula(701, 8, "=1/0", value="#DIV/0!")
        book.add_worksheet("Notes").write(0, 0, "Small")
    return content.getvalue()


def rewritten(change):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook())) as old, zipfile.ZipFile(content, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return content.getvalue()


def prefixed(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


def backwards(xml):
    rows = re.findall(rb"<row .*?</row>", xml)
    return xml.replace(b"".join(rows), b"".join(reversed(rows)))


def partly_numbered(xml):
    xml = re.sub(rb' r="[A-Z]+1\d\d"', b"", xml)
    return re.sub(rb'<row r="1\d\d"', b"<row", xml)


def commented(xml):
    return xml.replace(b'</c><c r="C20"', b'</c><!-- <c r="K20"><v>9</v></c> --><c r="C20"')


def reordered(xml):
    return re.sub(rb'<c (r="C\d*5") (s="1")', rb"<c \2 \1", xml)


def indented(xml):
    return xml.replace(b"<c ", b"\r\n\t<c ").replace(b"</row>", b"\n</row>\n")


def overwritten(xml):
    return xml.replace(b'<c r="E21"', b'<c r="D21"><v>7</v></c><c r="B21" s="1"/><c r="E21"')


def described(content):
    book = book_of(content)
    cells = list(zip(book.values, book.native, strict=True))
    sheets = [
        (sheet.name, sheet.merges, [[cells[code] for code in row] for row in sheet.cells])
        for sheet in book.sheets
    ]
    return sheets, book.hidden_rows


CHANGES = prefixed, backwards, partly_numbered, commented, reordered, indented, overwritten


@pytest.fixture
def slice_finely(monkeypatch):
    def begin():
        monkeypatch.setattr(slices, "SLICE_BYTES", 6000)
        monkeypatch.setattr(slices, "_TIMES_SHARED", 0)

    return begin


@pytest.mark.parametrize(
    "make",
    [
        workbook,
        pytest.param(lambda: workbook(inline=True), id="inline strings"),
        *(
            pytest.param(lambda change=change: rewritten(change), id=change.__name__)
            for change in CHANGES
        ),
    ],
)
def test_a_sheet_in_slices_reads_as_it_does_whole(make, slice_finely):
    content = make()
    whole = described(content)
    slice_finely()

    with zipfile.ZipFile(io.BytesIO(content)) as package:
        assert len(list(slices.Slicer(package).sheets("Rows"))) > 5
    assert described(content) == whole
    (_, merges, rows), _ = whole[0]
    assert (merges, rows[700][3], rows[701][8][0]) == (
        [(2, 1, 2, 3)],
        ("1.234,50", False),
        "#DIV/0!",
    )


def test_folding_keeps_each_distinct_cell_once_and_every_place():
    rows = b'<row r="9"><c r="A9"><v>5</v></c><c r="AB9" t="s"><v>5</v></c></row><row r="10"/>'
    rows += b'<row r="1000"><c r="C1000"><v>5</v></c></row>'
    folded = fold(b"<worksheet><sheetData>%s</sheetData></worksheet>" % rows)

    assert (folded.rows.tolist(), folded.columns.tolist()) == ([8, 8, 999], [0, 27, 2])
    assert folded.xml.count(b"<v>5</v>") == 2
    assert folded.distinct[0] == folded.distinct[2] != folded.distinct[1]


@pytest.mark.parametrize("end", [rb'<row r="650".*', rb"</sheetData>.*"])
def test_a_sliced_sheet_that_is_cut_short_is_refused(end, slice_finely):
    slice_finely()
    with pytest.raises(RefusedError, match="damaged"):
        book_of(rewritten(lambda xml: re.sub(end, b"", xml)))


@pytest.mark.parametrize("seed", range(4))
def test_text_in_runs_of_lines_reads_as_by_the_csv_module(seed, monkeypatch):
    dice = random.Random(seed)
    words = ["", "a", "1,5", " é ", *['"b;c"', '"d""e"'] * (seed % 2)]
    lines = [";".join(dice.choices(words, k=dice.choice([1, 2, 4, 4, 4, 6]))) for _ in range(40)]
    content = dice.choice(["\n", "\r\n"]).join(["h;i;j;k", *lines, "w;x;y;z"]).encode()
    monkeypatch.setattr(regular, "RUN_BYTES", 30)

    def filled():
        rows = described(content)[0][0][2]
        return [{n: text for n, (text, _) in enumerate(row) if text} for row in rows]

    assert regular.read_if_regular(content, ";")
    in_runs = filled()
    monkeypatch.setattr(delimited, "read_if_regular", lambda *_: None)
    assert in_runs == filled()


def test_a_book_read_ahead_serves_only_for_the_bytes_that_were_read(tmp_path):
    sent, same, other = (tmp_path / name for name in ("sent", "same", "other"))
    for path, content in ((sent, b"a;1"), (same, b"a;1"), (other, b"a;22")):
        path.write_bytes(content)
    ahead = BookAhead(sent, lambda path: path.read_bytes())

    assert ahead.is_of(same)
    assert not ahead.is_of(other)
    sent.write_bytes(b"a;22")
    assert not ahead.is_of(other)
