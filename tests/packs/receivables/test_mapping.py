"""Which column is which field: by wording, by values, and by how columns relate."""

from datetime import date, timedelta

import pytest

from tests.tables.driver import read, text

ROWS = [(contract, month) for contract in range(1, 7) for month in range(1, 7)]


def amount(c, m):
    return 1000 + 111.5 * c


def due(c, m):
    return date(2026, m, 12 + c)


def paid_on(c, m):
    return due(c, m) - timedelta(c % 3) if m < 3 else ""


def paid(c, m):
    return amount(c, m) if m < 3 else ""


def price(c, m):
    return 6 * amount(c, m)


def contract(c, m):
    return f"K-{c}"


BASE = {"Contrato": contract, "Vencimento": due, "Valor": amount}


def tape_of(columns):
    lines = [";".join(str(value(*row)) for value in columns.values()) for row in ROWS]
    return read(text(";".join(columns), *lines))


@pytest.mark.parametrize(
    "headers",
    [
        "Nº Contrato;Dt. Vencto;Vlr. Parcela;Dt. Pagto;Vlr. Pago",
        "CD_CONTRATO;DT_VENC;VL_ORIGINAL;DT_BAIXA;VLRPAGO",
        "No. de contrato;Fecha de vencimiento;Importe;Fecha de pago;Monto pagado",
        "LoanId;DueDate;Scheduled Amt;Date Received;Amount Rcvd",
    ],
)
def test_wordings(headers):
    names = headers.split(";")
    tape = tape_of(dict(zip(names, (contract, due, amount, paid_on, paid), strict=True)))
    assert [header for header in tape.summary.mapping.values() if header] == names
    assert not tape.held


def test_unknown_headers_are_proposed_from_the_values_and_asked_about():
    tape = tape_of({"Contrato": contract, "Aaa": paid_on, "Valor": amount, "Bbb": due, "Ccc": paid})
    mapping = tape.summary.mapping
    assert [mapping[f] for f in ("paid_date", "due_date", "paid_amount")] == ["Aaa", "Bbb", "Ccc"]
    assert tape.held == {"unsure_column"}


def test_lookalike_columns_are_told_apart():
    decoys = {
        "Valor Atualizado": lambda c, m: round(amount(c, m) * 1.07, 2),
        "Data Emissão": lambda c, m: due(c, m) - timedelta(20),
        "Data Crédito": lambda c, m: paid_on(c, m) and paid_on(c, m) + timedelta(2),
        "Recebido c/ Juros": lambda c, m: paid(c, m) and paid(c, m) + 5 * (c % 2),
        "Situação da Parcela": lambda c, m: "Paga" if m < 3 else "Em aberto",
    }
    tape = tape_of(decoys | BASE | {"Data Pagamento": paid_on, "Recebido s/ Juros": paid})
    assert {field: header for field, header in tape.summary.mapping.items() if header} == {
        **{"contract": "Contrato", "due_date": "Vencimento", "amount": "Valor"},
        **{"corrected_amount": "Valor Atualizado", "paid_date": "Data Pagamento"},
        "paid_amount": "Recebido s/ Juros",
    }


@pytest.mark.parametrize("header", ["Renda anual", "Renda (ano)", "Ingresos (año)", "Income p.a."])
def test_annual_income_is_divided_by_twelve(header):
    tape = tape_of(BASE | {header: lambda c, m: 60000 + 1200 * c})
    assert (tape["monthly_income"][0], tape.held) == ("5100.00", set())


def test_income_that_only_its_size_shows_to_be_annual_is_asked_about():
    tape = tape_of(BASE | {"Renda": lambda c, m: 60000 + 1200 * c})
    assert (tape["monthly_income"][0], tape.held) == ("5100.00", {"unsure_column"})


def test_income_that_is_called_monthly_stays_so():
    tape = tape_of(BASE | {"Renda mensal": lambda c, m: 60000 + 1200 * c})
    assert tape["monthly_income"][0] == "61200.00"


def test_a_list_price_never_passes_for_the_agreed_one():
    def listed(c, m):
        return round(1.08 * price(c, m))

    assert tape_of(BASE | {"Preço de Tabela": listed}).summary.mapping["sale_price"] is None
    assert tape_of(BASE | {"Preço Vitrine": listed}).held == {"unsure_column"}
    both = tape_of(BASE | {"Preço 1": listed, "Preço 2": price})
    assert both.summary.mapping["sale_price"] == "Preço 2"


def test_an_amount_with_an_unknown_word_is_asked_about():
    assert tape_of({"Contrato": contract, "Vencimento": due, "Valor Xyzzy": amount}).held


def test_payments_from_a_balance():
    tape = tape_of(BASE | {"Saldo": lambda c, m: {1: 0, 2: 100}.get(m, amount(c, m))})
    assert tape["paid_amount"][:3] == ["1111.50", "1011.50", None]


def test_payments_from_a_flag():
    tape = tape_of(BASE | {"Situação": lambda c, m: "Pago" if m < 3 else "Em aberto"})
    assert (tape["paid_amount"][1:3], tape["contract_status"][0]) == (["1111.50", None], None)


def test_payments_under_a_header_that_also_names_something_else_are_not_lost():
    tape = tape_of(BASE | {"Recebido no Banco": paid})
    assert tape.held or tape["paid_amount"][0] == "1111.50"


def test_instalment_numbers_and_kinds():
    kinds = ["Sinal", "Mensal", "MENSAIS", "Intermediária", "Chaves", "Financ."]
    tape = tape_of(
        BASE | {"Parcela": lambda c, m: f"{m:03}/006", "Tipo": lambda c, m: kinds[m - 1]}
    )
    assert tape["instalment_number"][:6] == [1, 2, 3, 4, 5, 6]
    expected = ["down_payment", "monthly", "monthly", "balloon", "keys", "bank_financing"]
    assert (tape["instalment_kind"][:6], tape.held) == (expected, set())


def test_contract_numbers_may_repeat_across_projects():
    projects = {"Obra": lambda c, m: ["Vila Sol", "Alto Mar"][c % 2]}
    tape = tape_of(BASE | projects | {"Contrato": lambda c, m: f"K-{(c + 1) // 2}"})
    assert tape.figures["active_contracts"] == 6
