from datetime import date
from pathlib import Path

import pytest

from tests.tables import files
from tests.tables.driver import AMOUNTS, HEADER, LINES, TAPE, book_of, read, text
from tests.tables.files import xlsx

ROWS = [
    ["Contrato", "Cliente", "Vencimento", "Valor", "Valor Pago"],
    ["007", "João & Sá", date(2026, 1, 5), 1000.1, 1000.1],
    ["007", "João & Sá", date(2026, 2, 5), 1234.5, None],
    [12, "Ana Lima", date(2026, 2, 6), 0.1 + 0.2, None],
]
DAYS = ["2026-01-05", "2026-02-05", "2026-02-06"]
LEGACY = Path(__file__).with_name("tape.xls")
"""ROWS, with dates counted from 1904."""


def cells_of(content):
    book = book_of(content)
    return [[book.texts[code] for code in row] for row in book.sheets[0].cells.tolist()]


@pytest.mark.parametrize(
    "write",
    [
        xlsx,
        files.xlsm,
        files.xlsb,
        files.ods,
        files.spreadsheet_ml,
        pytest.param(lambda rows: LEGACY, id="xls"),
        pytest.param(lambda rows: xlsx(rows, date_1904=True), id="xlsx from 1904"),
        pytest.param(lambda rows: files.xlsb(rows, from_1904=True), id="xlsb from 1904"),
    ],
)
def test_every_workbook_format_gives_the_same_values(write):
    tape = read(write(ROWS))
    assert tape["contract"] == ["007", "007", "12"]
    assert tape["buyer_name"] == ["João & Sá", "João & Sá", "Ana Lima"]
    assert tape["due_date"] == DAYS
    assert tape["amount"] == ["1000.10", "1234.50", "0.30"]
    assert tape["paid_amount"] == ["1000.10", None, None]
    assert not tape.held


def test_serial_numbers_count_from_the_workbooks_own_epoch():
    rows = [ROWS[0], *([*r[:2], (r[2] - date(1904, 1, 1)).days, *r[3:]] for r in ROWS[1:])]
    assert read(xlsx(rows, date_1904=True))["due_date"] == DAYS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
def test_html_saved_as_a_spreadsheet(encoding):
    tape = read(files.html(files.cells(TAPE)).decode().encode(encoding))
    assert (tape["amount"], tape["buyer_name"][-1], tape.held) == (AMOUNTS, "João Sá", set())


def test_html_spans_keep_the_other_cells_in_their_columns():
    page = (
        "<h1>Tape</h1><table><tr><th rowspan=2>A</th><th colspan=2>B</th></tr>"
        "<tr><th>C</th><th>D<br>E</th></tr></table>"
    )
    assert cells_of(page) == [["Tape", "", ""], ["A", "B", ""], ["", "C", "D E"]]


def test_rows_keep_their_numbers_where_the_old_xml_leaves_some_out():
    assert cells_of(files.spreadsheet_ml([["a"], [], [], ["b"]])) == [["a"], [""], [""], ["b"]]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings(encoding):
    assert cells_of(TAPE.encode(encoding)) == files.cells(TAPE)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [";", "\t", "|"])
def test_separators_and_line_ends(separator, ending):
    assert cells_of(TAPE.replace(";", separator).replace("\n", ending)) == files.cells(TAPE)


def test_a_declared_separator_is_used():
    assert read("sep=^\n" + TAPE.replace(";", "^"))["amount"] == AMOUNTS


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_quoted_cells_hold_separators_quotes_and_lines(ending):
    content = text("a,b,c", '"1,5","say ""hi""",x', '2,"two\nlines",y').replace("\n", ending)
    assert cells_of(content)[1:] == [["1,5", 'say "hi"', "x"], ["2", f"two{ending}lines", "y"]]


def test_a_quotation_mark_inside_a_cell_is_text():
    content = text("a;b;c", '1;pipe 3/4" x 2;x', '2;Ana "Nina" Lima;y', "3;z;z")
    assert [row[1] for row in cells_of(content)] == ["b", 'pipe 3/4" x 2', 'Ana "Nina" Lima', "z"]


def test_guards_around_leading_zeros_are_removed():
    assert cells_of(text("a;b", '="0012";\'0034'))[1] == ["0012", "0034"]


def test_formatted_empty_rows_are_no_rows():
    def paint(book, sheet):
        sheet.write_blank(900_000, 200, None, book.add_format({"bold": True}))

    assert book_of(xlsx(ROWS, change=paint)).sheets[0].cells.shape == (4, 5)


@pytest.mark.parametrize("stray", ["x", 7])
@pytest.mark.parametrize("place", [(3000, 40), (3000, 0), (1, 300)])
def test_a_stray_far_cell_changes_no_record(place, stray):
    tape = read(xlsx(TAPE, change=lambda book, sheet: sheet.write(*place, stray)))
    assert tape["amount"] == AMOUNTS


def test_hidden_rows_are_read_with_a_warning():
    tape = read(xlsx(TAPE, change=lambda _, sheet: sheet.set_row(2, None, None, {"hidden": True})))
    assert (tape["amount"], tape.held, tape.warned) == (AMOUNTS, set(), {"hidden_rows"})


def test_hidden_sheets_are_left_out_with_a_warning():
    sheets = {"Agora": TAPE, "Antiga": text(HEADER, LINES[0])}
    tape = read(xlsx(sheets, change=lambda book, shown, old: old.hide()))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())
    assert "Antiga" in tape.message("hidden_sheets")
