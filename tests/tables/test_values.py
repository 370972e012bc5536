"""Numbers, dates, currencies and the as-of date."""

from datetime import date
from unicodedata import normalize

import pytest

from tallyport.core.text import words_of
from tallyport.tables.position import as_of_by_rule
from tests.tables.driver import AMOUNTS, HEADER, LINES, SPENDING, TAPE, read, text
from tests.tables.files import xlsx


def amounts(*written, header="Amount", **options):
    lines = [f"2026-01-{n + 10};Firm {n};{amount}" for n, amount in enumerate(written)]
    return read(text(f"Date;Supplier;{header}", *lines), SPENDING, **options)


def dates(*written, **options):
    lines = [f"{day};Firm {n};10.50" for n, day in enumerate(written)]
    return read(text("Date;Supplier;Amount", *lines), SPENDING, **options)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(w, "1234.50") for w in ("1.234,50", "1,234.50", "1234,5", "1 234,50", "1'234.50")],
        *[(w, "1234.50") for w in ("R$ 1.234,50", "1.234,50 €", "R$\u00a01.234,50", "+1234.5")],
        *[(w, "-1234.50") for w in ("(1,234.50)", "1.234,50-", "-R$ 1.234,50", "1,234.50 CR")],
        ("12,34,567.00", "1234567.00"),
        ("1.2345E+03", "1234.50"),
        ("1e+05", "100000.00"),
    ],
)
def test_numbers_as_people_write_them(written, value):
    table = amounts(written, written)
    assert (table["amount"][0], table.held) == (value, set())


def test_a_column_settles_its_own_decimal_mark():
    assert amounts("1.234", "5,50")["amount"] == ["1234.00", "5.50"]
    assert amounts("1,234", "5.50")["amount"] == ["1234.00", "5.50"]


def test_a_mark_that_nothing_settles_is_asked_once():
    assert amounts("1.234", "2.500").held == {"ambiguous_decimal_mark"}
    told = amounts("1.234", "2.500", decimal_mark=",", country="US")
    later = amounts("3.456", "2.500", after=told, country="US")
    assert (later["amount"], later.held) == (["3456.00", "2500.00"], set())


def test_mixed_marks_are_read_only_where_each_value_is_plain():
    table = amounts("1.234,50", "1,234.50", "99.5")
    assert (table["amount"], table.held) == (["1234.50", "1234.50", "99.50"], set())
    assert amounts("1.234,50", "1,234.50", "1.234").held == {"ambiguous_decimal_mark"}


def test_a_lone_thousands_mark_among_cents_is_not_read_as_decimals():
    assert amounts("10.50", "99.25", "1.234").held == {"ambiguous_decimal_mark"}


@pytest.mark.parametrize("written", ["12%", "1.2.3", "10 a 20", "1O0,00"])
def test_what_is_no_amount_holds(written):
    assert amounts("1,50", "2,50", "3,50", written).held == {"unreadable"}


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#DIV/0!", "#VALUE!"])
@pytest.mark.parametrize("column", [2, 3, 4, 5])
def test_an_error_cell_holds(column, error):
    rows = [line.split(";") for line in (HEADER, *LINES)]
    rows[2][column] = error
    assert f'row 3: "{error}" is not' in read(xlsx(rows)).message("unreadable")


def test_a_column_of_nothing_but_errors_holds():
    lines = [line.rsplit(";", 1)[0] + ";#REF!" for line in LINES]
    assert "unreadable" in read(xlsx(text(HEADER, *lines))).held


def test_a_formula_that_was_never_worked_out_holds():
    def formula(book, sheet):
        sheet.write_formula(2, 3, "=D2", None, "")

    assert read(xlsx(TAPE, change=formula)).held


@pytest.mark.parametrize(
    ("header", "value"), [("Amount (cents)", "1234.00"), ("Amount in thousands", "123400000.00")]
)
def test_a_header_that_names_a_scale_is_applied_and_asked_once(header, value):
    first = amounts("123400", "500", header=header)
    assert first["amount"][0] == value
    assert "scaled_amounts" in first.held
    later = amounts("123400", "700", header=header, after=first)
    assert (later["amount"][0], later.held) == (value, set())


def test_a_title_that_names_a_scale_holds():
    assert read(text("Valores em milhares de reais") + TAPE).held == {"scale_in_title"}


@pytest.mark.parametrize(
    "written",
    [
        *("25/03/2026", "03/25/2026", "25.03.26", "2026-03-25", "2026-03-25T10:30:00", "20260325"),
        *("25032026", "46106", "25-mar-26", "25 de março de 2026", "March 25th, 2026"),
        *("25/03/2026 00:00", "Wed, 25 Mar 2026", "25MAR2026"),
    ],
)
def test_dates_as_people_write_them(written):
    table = dates(written, written)
    assert (table["date"][0], table.held) == ("2026-03-25", set())


def test_styles_of_date_may_be_mixed_in_a_column():
    table = dates("25/03/2026", "2026-03-04", "04/03/26", "4-mar-26", "46085")
    assert (table["date"][1:], table.held) == (["2026-03-04"] * 4, set())


def test_an_order_that_nothing_settles_is_asked_once():
    assert dates("01/02/2026", "05/03/2026").held == {"ambiguous_date_order"}
    told = dates("01/02/2026", "05/03/2026", date_order="mdy")
    later = dates("04/06/2026", "05/03/2026", after=told)
    assert (later["date"], later.held) == (["2026-04-06", "2026-05-03"], set())


def test_both_orders_in_one_column_hold():
    assert dates("25/03/2026", "03/25/2026", "04/03/2026").held == {"ambiguous_date_order"}


def test_dates_that_a_spreadsheet_swapped_hold():
    days = [date(2026, 4, 3), date(2026, 5, 3), date(2026, 6, 3)]
    days += ["13/03/2026", "14/03/2026", "15/03/2026"]
    rows = [["Date", "Supplier", "Amount"], *([day, "Acme", 1.5] for day in days)]
    assert read(xlsx(rows), SPENDING).held == {"swapped_days_and_months"}


@pytest.mark.parametrize("nothing", ["-", "00/00/0000", "01/01/1900", "  /  /    ", "NULL"])
def test_placeholders_are_empty(nothing):
    tape = read(TAPE.replace(";;\n", f";{nothing};0,00\n"))
    assert (tape["paid_date"][2], tape["paid_amount"][2], tape.held) == (None, None, set())


def test_an_impossible_date_holds_until_a_person_corrects_it():
    content = TAPE.replace("15/02/2026", "31/02/2026")
    assert "unreadable" in read(content).held
    for said in (
        {"values": {"due_date": {"31/02/2026": "2026-02-28"}}},
        {"cells": [{"row": 3, "field": "due_date", "value": "2026-02-28"}]},
    ):
        tape = read(content, **said)
        assert tape["due_date"][1] == "2026-02-28"
        assert "unreadable" not in tape.held


def test_codes_that_an_export_took_for_numbers():
    assert read(TAPE.replace("C-01", "1.0").replace("C-02", "20.0"))["contract"][2:4] == ["1", "20"]


def test_an_id_that_lost_its_digits_holds():
    assert "unreadable" in read(TAPE.replace("C-02", "1,23457E+15")).held


def test_the_currency_comes_from_the_file_before_the_country():
    assert amounts("1.50", "2.50").summary.currency == "BRL"
    assert amounts("£1.50", "2.50").summary.currency == "GBP"
    assert amounts("1.50", "2.50", header="Amount (USD)").summary.currency == "USD"
    assert amounts("$1.50", "2.50", country="MX").summary.currency == "MXN"


@pytest.mark.parametrize(
    ("cell", "country", "currency"),
    [
        ("₩150", "BR", "KRW"),
        ("฿150", "BR", "THB"),
        ("HK$150", "BR", "HKD"),
        ("¥150", "BR", "JPY"),
        ("¥150", "CN", "CNY"),
    ],
)
def test_a_foreign_sign_is_not_taken_for_the_partners_currency(cell, country, currency):
    assert amounts(cell, "250", country=country).summary.currency == currency


@pytest.mark.parametrize(
    ("word", "currency"), [("Reais", "BRL"), ("M.N.", "MXN"), ("Pesos", "CLP")]
)
def test_a_currency_may_be_named_by_a_word(word, currency):
    table = amounts(f"1,50;{word}", f"2,50;{word}", header="Amount;Moeda", country="CL")
    assert table.summary.currency == currency


def test_currencies_are_never_added_together():
    assert amounts("R$ 1,50", "US$ 2,50").held == {"mixed_currencies"}
    assert amounts("1,50;BRL", "2,50;USD", header="Amount;Moeda").held >= {"mixed_currencies"}


def test_a_currency_that_is_named_late_in_a_long_file_is_seen():
    lines = [f"2026-01-13;Firm {n};1.50;{'USD' if n == 2500 else 'EUR'}" for n in range(2600)]
    table = read(text("Date;Supplier;Amount;Currency", *lines), SPENDING)
    assert "mixed_currencies" in table.held


def test_the_as_of_date_is_the_labelled_one_and_never_the_print_date():
    printed = text("Emitido em: 14/04/2026")
    tape = read(printed + text("Posição em: 31/03/2026") + TAPE, as_of=None)
    assert (tape.summary.as_of, tape["amount"], tape.held) == (date(2026, 3, 31), AMOUNTS, set())
    assert read(printed + TAPE, as_of=None).held == {"no_as_of"}
    assert read(text("Data base: 28/02/2026") + TAPE).held == {"as_of_conflict"}


@pytest.mark.parametrize(
    ("rule", "day"),
    [
        ("previous_month_end", date(2026, 3, 31)),
        ("tape_%Y-%m", date(2026, 2, 28)),
        ("*%Y-%m-%d", date(2026, 2, 15)),
        ("carteira_%m%Y", None),
    ],
)
def test_the_as_of_date_by_a_partners_rule(rule, day):
    assert as_of_by_rule(rule, name="Tape_2026-02-15.csv", sent_on=date(2026, 4, 6)) == day


@pytest.mark.parametrize("saved", [str, xlsx])
def test_accents_stored_apart_from_their_letters_read_the_same(saved):
    whole = TAPE.replace("Cliente", "Mutuário")
    apart = read(saved(normalize("NFD", whole)))
    assert apart["buyer_name"] == ["Ana Lima"] * 3 + ["João Sá"] * 3
    assert apart.held == read(saved(whole)).held


def test_a_files_name_with_its_accents_apart_is_the_same_name():
    name = normalize("NFD", "Posição 2026-02.csv")
    assert as_of_by_rule("posição %Y-%m", name=name, sent_on=None) == date(2026, 2, 28)
    assert words_of(name) == ["posicao", "2026", "02", "csv"]
