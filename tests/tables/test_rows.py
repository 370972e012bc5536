"""Which rows are records. The driver checks that each of the others has a reason."""

import pytest

from tests.tables.driver import AMOUNTS, CONTRACTS, HEADER, LINES, SPENDING, TAPE, read, text
from tests.tables.files import xlsx

NARROW = [f"C-0{c};15/0{m}/2026;{c}00,{m}0" for c in (1, 2) for m in (1, 2, 3)]
PAYMENTS = [f"1{n}/01/2026;Firm {'ABCDEF'[n - 3]} Ltd;{n}10.25;Parks" for n in range(3, 9)]


def test_titles_page_headers_and_notes_are_skipped_by_reason():
    title = "Construtora Exemplo Ltda"
    page = ["Página 1 de 2", title, HEADER]
    tape = read(text(title, "", HEADER, *LINES[:4], *page, *LINES[4:], "", "Fonte: sistema"))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())
    assert tape.skipped == {
        **{1: "title", 2: "empty", 3: "header", 13: "empty", 14: "note"},
        **dict.fromkeys([8, 9, 10], "page header"),
    }


@pytest.mark.parametrize("merged", [False, True])
def test_a_header_of_two_rows(merged):
    def merge(book, sheet):
        sheet.merge_range(0, 2, 0, 3, "Parcela")
        sheet.merge_range(0, 4, 0, 5, "Pagamento")

    rows = text("Contrato;Cliente;Parcela;;Pagamento;", ";;Vencimento;Valor;Data;Valor", *LINES)
    tape = read(xlsx(rows, change=merge) if merged else rows)
    assert tape.summary.mapping["paid_amount"] == "Pagamento > Valor"
    assert (tape["amount"], tape.held) == (AMOUNTS, set())


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_tape_of_one_contract(count):
    tape = read(text(HEADER, *LINES[:count]))
    assert (tape["amount"], tape["contract"]) == (AMOUNTS[:count], CONTRACTS[:count])
    assert tape["paid_amount"][0] == "1000.10"
    assert tape.held <= {"unsure_column"}


@pytest.mark.parametrize("position", [0, 2, 6])
@pytest.mark.parametrize(
    "line",
    [
        "C-02;João Sá;;;;",
        "C-03;Rui Paz;;;;",
        "C-03;;;;;",
        "C-02;João Sá;20/05/2026;;;",
        "C-02;João Sá;;310,00;;",
        ";;20/05/2026;310,00;;",
        ";;;310,00;;",
        "C-02;João Sá;a definir;a combinar;;",
        "C-03;Rui Paz;a definir;a combinar;;",
        "C-02;João Sá;-;-;-;-",
        "C-02;João Sá;20/05/2026;ver folha 2;;",
        "C-02;João Sá;emitido 2;310,00;;",
        "C-02;Obs: renegociado;;;;",
    ],
)
def test_a_record_that_lacks_a_value_is_kept_and_held(line, position):
    tape = read(text(HEADER, *LINES[:position], line, *LINES[position:]))
    assert tape.skipped == {1: "header"}
    assert tape.held & {"missing_amount", "missing_due_date", "missing_contract", "unreadable"}


@pytest.mark.parametrize("gap", [[], [""]])
@pytest.mark.parametrize("position", [1, 6])
def test_a_bare_contract_number_is_no_heading(position, gap):
    lines = [*NARROW[:position], *gap, "C-07;;", *NARROW[position:]]
    assert "missing_amount" in read(text("Contrato;Vencimento;Valor", *lines)).held


@pytest.mark.parametrize("position", [0, 3, 6])
@pytest.mark.parametrize(
    "line", [";Firm G Ltd;;Parks", "19/01/2026;Firm G Ltd;;", ";Average Joe Ltd;12.50;Parks"]
)
def test_a_payment_that_lacks_a_value_is_kept_and_held(line, position):
    lines = [*PAYMENTS[:position], line, *PAYMENTS[position:]]
    table = read(text("Date;Supplier;Amount;Department", *lines), SPENDING)
    assert table.skipped == {1: "header"}
    assert table.held & {"missing_amount", "missing_date"}


def test_records_on_a_sheet_with_no_header_are_not_lost_in_silence():
    tape = read(xlsx({"Plan1": text(HEADER, *LINES[:4]), "Plan2": text(*LINES[4:])}))
    assert 'Sheet "Plan2", row 1 and 1 more' in tape.message("looks_like_a_record")


def test_records_above_the_header_are_not_lost_in_silence():
    assert "looks_like_a_record" in read(text(LINES[0], HEADER, *LINES[1:])).held


@pytest.mark.parametrize("mark", ["", "idem"])
def test_blanks_and_dittos_mean_the_same_as_above(mark):
    lines = [
        line if n % 3 == 0 else f"{mark};{mark};{line.split(';', 2)[2]}"
        for n, line in enumerate(LINES)
    ]
    tape = read(text(HEADER, *lines))
    assert (tape["contract"], tape["buyer_name"][-1], tape.held) == (CONTRACTS, "João Sá", set())
    assert tape["paid_amount"][2] is None


@pytest.mark.parametrize("repeated", [False, True])
def test_a_row_that_only_opens_a_contract_is_no_record(repeated):
    lines = LINES if repeated else [f";;{line.split(';', 2)[2]}" for line in LINES]
    tape = read(text(HEADER, "C-01;Ana Lima;;;;", *lines[:3], "C-02;João Sá;;;;", *lines[3:]))
    assert (tape["contract"], tape["amount"]) == (CONTRACTS, AMOUNTS)
    assert tape.held <= {"unsure_column"}


def test_a_date_that_is_written_once_is_carried_down():
    lines = ["13/01/2026;Acme;1.50", ";Bolt;2.50", "14/01/2026;Cork;3.50", ";Dune;4.50"]
    table = read(text("Date;Supplier;Amount", *lines), SPENDING)
    assert table["date"] == ["2026-01-13", "2026-01-13", "2026-01-14", "2026-01-14"]


def test_a_ruled_line_is_no_record():
    tape = read(text(HEADER, ";".join(["-----"] * 6), *LINES, "(6 rows affected)"))
    assert (tape["amount"], tape.held) == (AMOUNTS, set())


def test_identical_rows_are_kept():
    tape = read(TAPE + text(LINES[0]))
    assert (len(tape["amount"]), tape.held) == (7, {"duplicate_key"})
    table = read(text("Date;Supplier;Amount;Department", *PAYMENTS, PAYMENTS[0]), SPENDING)
    assert (len(table["amount"]), table.held, table.warned) == (7, set(), {"identical_rows"})


def test_a_person_can_skip_a_row_and_point_at_the_header():
    tape = read(text("Lista", HEADER, *LINES), header_row=2, skipped_rows=[{"row": 3}])
    assert (tape["amount"], tape.skipped[3]) == (AMOUNTS[1:], "skipped by a person")
