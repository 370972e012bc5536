from datetime import date

import pytest

from tests.tables.driver import HEADER, LINES, TAPE, read, text

APRIL = date(2026, 4, 30)


def with_column(header, values):
    return text(f"{HEADER};{header}", *map("{};{}".format, LINES, values))


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("2.500,75", "0,00", "amount_not_positive"),
        ("2.500,75", "-2.500,75", "amount_not_positive"),
        ("16/02/2026;1.000,20", "16/02/2026;-1.000,20", "negative_payment"),
        ("20/04/2026", "20/02/2026", "duplicate_key"),
        ("João Sá;20/04", "Rui Paz;20/04", "two_values"),
        ("C-02;João Sá;20/04", "c-02;João Sá;20/04", "two_spellings"),
        ("16/02/2026", "16/08/2026", "payments_in_the_future"),
    ],
)
def test_what_holds_a_tape_of_a_known_layout(old, new, code):
    assert code in read(TAPE.replace(old, new), after=read(TAPE)).held


def test_two_values_are_reported_as_such_on_a_first_tape():
    assert read(TAPE.replace("João Sá;20/04", "Rui Paz;20/04")).held == {"two_values"}


def test_a_row_without_its_project_does_not_become_a_second_contract():
    projects = ["Vila Sol"] * 6
    first = read(with_column("Empreendimento", projects))
    projects[4] = ""
    tape = read(with_column("Empreendimento", projects), after=first)
    assert tape.message("missing_project").startswith("Row 6:")


def test_payment_columns_that_are_all_empty_are_asked_about_once():
    content = text(HEADER, *(line.rsplit(";", 2)[0] + ";;" for line in LINES))
    first = read(content)
    assert first.held == read(content, after=read(TAPE)).held == {"no_payments"}
    assert not read(content, after=first).held


@pytest.mark.parametrize(
    ("header", "values", "code"),
    [
        ("Data da Venda", ["18/01/2026"] * 6, "due_before_sale"),
        ("Situação", ["Quitado"] * 3 + ["Ativo"] * 3, "settled_with_balance"),
        ("Renda", ["9.000,00"] * 3 + [""] * 3, "no_income"),
    ],
)
def test_what_only_warns(header, values, code):
    tape = read(with_column(header, values))
    assert code in tape.warned
    assert tape.held <= {"unsure_column"}


def test_tax_numbers_are_tidied_and_their_digits_checked():
    ids = ["529.982.247-25", "1234567890", "11.222.333/0001-81", "529.982.247-26"]
    lines = [f"C-0{n};{tax_id};15/05/2026;10,50" for n, tax_id in enumerate(ids)]
    tape = read(text("Contrato;CPF/CNPJ;Vencimento;Valor", *lines))
    assert tape["buyer_tax_id"] == ["52998224725", "01234567890", "11222333000181", "52998224726"]
    assert tape.message("bad_check_digit").startswith("Row 5:")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (text(HEADER, *LINES[:3]), "contracts_absent"),
        (TAPE.replace("1.000,", "100.000,").replace("2.500,", "250.000,"), "amounts_changed"),
        (TAPE.replace(";15/0", ";17/0"), "instalments_absent"),
        (TAPE.replace("Valor;", "Valor (USD);"), "currency_changed"),
    ],
    ids=range(4),
)
def test_against_the_last_tape(content, code):
    assert code in read(content, as_of=APRIL, after=read(TAPE)).held


def test_a_partners_own_threshold_is_used():
    settings = {"absent_contracts_share": "0.5"}
    assert not read(text(HEADER, *LINES[:3]), as_of=APRIL, after=read(TAPE), settings=settings).held


def test_open_items_may_lose_what_fell_due():
    header, lines = "Contrato;Vencimento;Valor", [f"C-01;15/0{m}/2026;10,50" for m in (4, 5, 6)]
    assert not read(text(header, *lines[1:]), as_of=APRIL, after=read(text(header, *lines))).held
