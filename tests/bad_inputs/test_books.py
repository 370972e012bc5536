import pytest

from tallyport.adapters.readers import limits
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tests.tables import files
from tests.tables.driver import AMOUNTS, HEADER, LINES, TAPE, book_of, read, text
from tests.tables.files import xlsx


def refusal(content):
    with pytest.raises(RefusedError) as caught:
        book_of(content)
    return caught.value


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty"),
        (xlsx(TAPE)[:2000], "truncated"),
        (files.ods(files.cells(TAPE))[:900], "truncated"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "unsupported"),
        (bytes(range(256)), "unsupported"),
    ],
    ids=["empty", "cut xlsx", "cut ods", "picture", "noise"],
)
def test_what_is_no_spreadsheet_is_refused(content, code):
    assert refusal(content).code == code


@pytest.mark.parametrize("broken", [[1], [4], [1, 2]])
def test_a_quotation_mark_that_swallows_cells_is_refused(broken):
    lines = [line.replace(";", ';"', 1) if n in broken else line for n, line in enumerate(LINES)]
    assert refusal(text(HEADER, *lines)).code == "open_quote"


def test_a_sheet_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 20)
    assert refusal(TAPE).code == refusal(xlsx(TAPE)).code == "too_many_cells"


@pytest.mark.parametrize(
    "content",
    [
        text(HEADER),
        text("Relatório", "", HEADER, "Nenhum registro encontrado"),
        "\n\n",
        ";;;\n;;;\n",
        "Dear team, the tape follows tomorrow.",
        text("Fruit;Colour", "apple;red", "lime;green"),
        "<html><body></body></html>",
        xlsx([]),
    ],
    ids=range(8),
)
def test_a_file_with_no_records_gives_no_draft(content):
    assert read(content) is None


@pytest.mark.parametrize("rest", ["2.5", "2.500", "2.500,75", "2.500,75;20/03/20", "2.500,75;;2.5"])
def test_a_file_that_stops_inside_its_last_row_is_held(rest):
    tape = read(text(HEADER, *LINES[:-1]) + f"C-02;João Sá;20/04/2026;{rest}")
    assert "Row 7" in tape.message("cut_off")


def test_a_whole_last_row_needs_no_line_end():
    assert not read(TAPE.rstrip()).held
    assert not read(text(HEADER, *LINES[1:]) + LINES[0]).held
    assert not read(TAPE + "Fim do relatório").held


def test_a_row_with_a_cell_too_many_is_held():
    lines = [line.replace(".", "").replace(",", ".").replace(";", ",") for line in LINES]
    lines[4] = "C-02,João Sá,20/02/2026,2,500.50,,"
    assert read(text(HEADER.replace(";", ","), *lines)).held


def test_a_shifted_last_cell_is_held():
    lines = [f"C-01,2026-0{month}-15,900.50" for month in range(1, 8)]
    tape = read(text("Contract,Due date,Amount", *lines, "C-01,2026-08-15,1,900.50"))
    assert "Row 9" in tape.message("extra_cells")


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({"columns": {"amont": "Valor"}}, 'Did you mean "amount"'),
        ({"columns": {"amount": "Vallor"}}, 'Did you mean "Valor"'),
        ({"sheet": "Outra"}, 'no sheet "Outra"'),
        ({"skipped_rows": [{"row": 99}]}, "Row 99 is no record"),
        ({"skipped_rows": [{"row": n} for n in range(2, 8)]}, "every row"),
        ({"values": {"unit": {"a": "b"}}}, "no column of its own"),
    ],
)
def test_a_ruling_that_cannot_apply_says_why(said, message):
    with pytest.raises(UsageError, match=message):
        read(TAPE, **said)


def test_a_zero_byte_is_an_empty_text_and_never_joins_digits():
    tape = read(TAPE.replace(";;", ";\0;\0"))
    assert (tape["amount"], tape["buyer_name"][-1], tape.held) == (AMOUNTS, "João Sá", set())
    assert read(TAPE.replace("2.500,75", "2.5\x000,75")).held


def test_two_exports_pasted_together_are_read_as_one():
    tape = read(text("\ufeff" + HEADER, *LINES[:3], "\ufeff" + HEADER, *LINES[3:], "\x1a"))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())
