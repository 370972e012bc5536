import pytest

from tallyport.tables.table import Mismatch
from tests.tables.driver import AMOUNTS, HEADER, LINES, SPENDING, TAPE, read, text
from tests.tables.files import xlsx

SUMS = [";;3.000,60;;2.000,30", ";;7.501,25;;2.500,00", ";;10.501,85;;4.500,30"]


def totalled(word, *, above=False, sums=SUMS):
    first, second, whole = (f"{word};{figures}" for figures in sums)
    if above:
        return text(HEADER, whole, first, *LINES[:3], second, *LINES[3:])
    return text(HEADER, *LINES[:3], first, *LINES[3:], second, whole)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("word", ["Total", "", "Acumulado"])
def test_totals_are_found_with_or_without_a_word(word, above):
    tape = read(totalled(word, above=above))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())
    assert tape.summary.skipped["total"] == 3
    assert set(tape.summary.reconciled) == {"amount", "paid_amount"}


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("word", ["Subtotal", ""])
def test_a_wrong_subtotal_holds(word, above):
    tape = read(totalled(word, above=above, sums=[SUMS[0].replace("3.000", "3.900"), *SUMS[1:]]))
    assert tape.held == {"total_mismatch"}
    assert "total is 3.900,60 but the rows add up to 3.000,60" in tape.message("total_mismatch")


@pytest.mark.parametrize(
    ("printed", "size", "written"),
    [
        ("R$ 3.900,60", 3900.6, "1.200,50"),
        ("(900,60)", -900.6, "1.200,50"),
        ("3.900", 3900, "1.200,50"),
        ("3,900", 3900, "1,200.50"),
        ("3,900.60", 3900.6, "1,200.50"),
        ("3900.6", 3900.6, "1,200.50"),
        ("0.00", 0, "1,200.50"),
        ("3900", 3900, "1,200.50"),
    ],
)
def test_the_sum_is_written_like_the_printed_total(printed, size, written):
    assert Mismatch("Valor", 0, printed, size, 1200.5).written_sum == written


@pytest.mark.parametrize(("printed", "held"), [("10.501,90", False), ("10.501,91", True)])
def test_a_total_may_be_five_cents_out(printed, held):
    assert bool(read(TAPE + text(f"Total;;;{printed};;")).held) is held


def test_a_grand_total_must_cover_every_row():
    lines = [*LINES[:3], f"Subtotal;{SUMS[0]}", *LINES[3:], f"Total geral;{SUMS[1]}"]
    assert read(text(HEADER, *lines)).held == {"total_mismatch"}


@pytest.mark.parametrize("word", ["Total", ""])
def test_a_lost_row_shows_in_the_total(word):
    assert read(text(HEADER, *LINES[:-1], f"{word};{SUMS[2]}")).held


@pytest.mark.parametrize("form", ["Total: R$ {}", "Total geral:;{}"])
@pytest.mark.parametrize("on_top", [False, True])
def test_a_total_in_a_title_or_a_note_is_checked(form, on_top):
    def held(figure):
        line = text(form.format(figure))
        return read(line + TAPE if on_top else TAPE + line).held

    assert not held("10.501,85")
    assert held("12.501,85")


def test_a_total_with_a_date_is_no_instalment():
    tape = read(TAPE + text("Total;;31/03/2026;10.501,85;;4.500,30"))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())


@pytest.mark.parametrize("name", ["Total Gas Ltd", "TOTAL", "Sum Of Us"])
def test_a_supplier_may_be_called_total(name):
    lines = ["13/01/2026;Acme;100.10", "14/01/2026;Bolt;50.15", f"15/01/2026;{name};75.00"]
    table = read(text("Date;Supplier;Amount", *lines, ";Total;225.25"), SPENDING)
    assert (table["supplier"], table.held) == (["Acme", "Bolt", name], set())


def test_a_summary_sheet_is_checked_against_the_rows():
    def held(second):
        summary = text("Contrato;Valor", "C-01;3.000,60", f"C-02;{second}")
        return read(xlsx({"Parcelas": TAPE, "Resumo": summary})).held

    assert held("7.501,25") == set()
    assert held("9.501,25") == {"total_mismatch"}
