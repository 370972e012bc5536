"""Banners, several sheets, legends and months as columns."""

import pytest

from tests.tables.driver import AMOUNTS, CONTRACTS, HEADER, LINES, TAPE, read, text
from tests.tables.files import xlsx

OWN_HEADER = HEADER.split(";", 2)[2]
OWN = [line.split(";", 2)[2] for line in LINES]
BUYERS = ["Ana Lima"] * 3 + ["João Sá"] * 3
BANNERS = [
    "Contrato: {} Cliente: {}",
    "Contrato: {} - Cliente: {}",
    "Contrato: {};Cliente: {}",
    "Contrato:;{};Cliente:;{}",
    "Contrato;{};Cliente;{}",
]


def under_banners(form, *, between=(), end=()):
    first, second = form.format("C-01", "Ana Lima"), form.format("C-02", "João Sá")
    return text(OWN_HEADER, first, *OWN[:3], *between, second, *OWN[3:], *end)


@pytest.mark.parametrize("form", BANNERS)
def test_banners_give_their_values_to_the_rows_under_them(form):
    tape = read(under_banners(form))
    assert (tape["contract"], tape["buyer_name"], tape["amount"]) == (CONTRACTS, BUYERS, AMOUNTS)
    assert not tape.held


@pytest.mark.parametrize("form", BANNERS)
def test_banners_with_the_header_under_each(form):
    first, second = form.format("C-01", "Ana Lima"), form.format("C-02", "João Sá")
    tape = read(text(first, OWN_HEADER, *OWN[:3], "", second, OWN_HEADER, *OWN[3:]))
    assert (tape["contract"], tape["buyer_name"], tape.held) == (CONTRACTS, BUYERS, set())


@pytest.mark.parametrize("where", ["between", "end"])
def test_a_banner_with_no_rows_is_reported(where):
    tape = read(under_banners(BANNERS[0], **{where: [BANNERS[0].format("C-09", "Rui Paz")]}))
    assert (tape["contract"], tape["buyer_name"], tape.held) == (CONTRACTS, BUYERS, set())
    assert "no rows" in tape.message("empty_group")


def test_a_banner_does_not_inherit_what_it_leaves_out():
    lines = ["Contrato: C-01;Cliente: Ana Lima", *OWN[:3], "Contrato: C-02", *OWN[3:]]
    assert read(text(OWN_HEADER, *lines))["buyer_name"] == ["Ana Lima"] * 3 + [None] * 3


def test_nor_does_it_inherit_a_first_label():
    lines = ["Cliente: Ana Lima;Contrato: C-01", *OWN[:2], "Cliente: Rui Paz;Contrato: C-02"]
    tape = read(text(OWN_HEADER, *lines, *OWN[2:4], "Contrato: C-03", *OWN[4:]))
    assert tape["buyer_name"][::2] == ["Ana Lima", "Rui Paz", None]


def test_a_label_of_several_words_is_not_taken_for_part_of_a_name():
    names = ["Ana Lima", "Rui Buyer"]
    form = "Contract: C-0{} Account Holder: {} Buyer TIN: 900-11-222{}"
    first, second = (form.format(n, name, n) for n, name in enumerate(names, 1))
    tape = read(text(OWN_HEADER, first, *OWN[:3], second, *OWN[3:]), country="US")
    assert tape["buyer_name"][::3] == names
    assert tape["buyer_tax_id"][::3] == ["900112221", "900112222"]


@pytest.mark.parametrize("odd", ["C-03", "Contr.: C-03", "Contrato:"])
def test_rows_under_a_damaged_banner_do_not_join_the_last_contract(odd):
    tape = read(
        text(OWN_HEADER, "Contrato: C-01", *OWN[:2], "Contrato: C-02", *OWN[2:4], odd, *OWN[4:])
    )
    assert tape["contract"][::2] == ["C-01", "C-02", None]


def test_a_banner_whose_cells_happen_to_fit_the_columns():
    def group(n):
        rows = (f"15/0{m}/2026;15/0{m}/2026;{m}/4;{n}0,50;Mensal" for m in (1, 2, 3, 4))
        return [f"Cliente:;Ana Lima;Preço:;900,00;Contrato:;C-0{n}", *rows]

    tape = read(text("Vencimento;Pago em;Parcela;Valor;Tipo", *group(1), *group(2)))
    assert tape["contract"] == ["C-01"] * 4 + ["C-02"] * 4


def test_a_slash_may_be_part_of_a_label():
    tape = read(under_banners("Contrato: {} Cliente: {} CPF / CNPJ: 529.982.247-25"))
    assert (tape["buyer_name"], tape["buyer_tax_id"][0]) == (BUYERS, "52998224725")


def test_a_title_names_the_project():
    tape = read(text("Empreendimento: Vila Sol", "") + TAPE)
    assert (set(tape["project"]), tape.held) == ({"Vila Sol"}, set())


def test_one_sheet_for_each_project():
    moved = [";".join(line.split(";")[::-1]) for line in (HEADER, *LINES[3:])]
    tape = read(xlsx({"Vila Sol": text(HEADER, *LINES[:3]), "Alto Mar": text(*moved)}))
    assert (tape["project"], tape["amount"]) == (["Vila Sol"] * 3 + ["Alto Mar"] * 3, AMOUNTS)


def test_a_sheet_that_repeats_the_others_holds():
    sheets = {"Vila Sol": text(HEADER, *LINES[:3]), "Alto Mar": text(HEADER, *LINES[3:])}
    tape = read(xlsx(sheets | {"Tudo": TAPE}), after=read(xlsx(sheets)))
    assert 'Sheet "Tudo"' in tape.message("sheet_repeats")


def test_a_column_that_one_sheet_lacks_holds():
    short = [line.rsplit(";", 1)[0] for line in (HEADER, *LINES[3:])]
    tape = read(xlsx({"Vila Sol": text(HEADER, *LINES[:3]), "Alto Mar": text(*short)}))
    assert "column_on_some_sheets" in tape.held


def test_another_table_of_figures_is_asked_about_once():
    content = xlsx({"Parcelas": TAPE, "Índices": text("Mês;INCC", "01/2026;0,71", "02/2026;0,52")})
    first = read(content)
    assert (first["amount"], first.held) == (AMOUNTS, {"table_not_used"})
    assert not read(content, after=first).held


INSTALMENTS = text(f"Contrato;{OWN_HEADER}", *map("{};{}".format, CONTRACTS, OWN))


def with_contracts(*lines, name="Vendas"):
    return read(xlsx({name: text(*lines), "Parcelas": INSTALMENTS}))


@pytest.mark.parametrize("key", ["Contrato", "Nº da Venda", "Ficha"])
def test_two_sheets_are_joined_whatever_the_key_is_called(key):
    tape = with_contracts(
        f"{key};Cliente;Valor da Venda", "C-02;João Sá;7.501,25", "C-01;Ana Lima;3.000,60"
    )
    assert (tape["buyer_name"], tape["sale_price"][0], tape.held) == (BUYERS, "3000.60", set())


@pytest.mark.parametrize("name", ["Vendas", "Resumo"])
def test_a_small_sheet_of_statuses_is_joined(name):
    tape = with_contracts("Contrato;Situação", "C-01;Ativo", "C-02;Distratado", name=name)
    assert tape["contract_status"] == ["active"] * 3 + ["cancelled"] * 3


def test_a_sheet_about_contracts_that_cannot_be_joined_holds():
    assert with_contracts("Contrato;Situação", "V1;Ativo", "V2;Distratado").held


def test_an_empty_first_cell_of_a_contract_is_not_the_one_above():
    tape = with_contracts("Renda;Contrato;Cliente", "9000;C-01;Ana Lima", ";C-02;João Sá")
    assert tape["monthly_income"][::3] == ["9000.00", None]
    tape = read(text("Renda;Contrato;jan/26;fev/26", "9000;C-01;900,50;", ";C-02;;800,50"))
    assert tape["monthly_income"] == ["9000.00", None]


def test_a_join_on_two_columns():
    keys = ["Vila Sol;1"] * 2 + ["Vila Sol;2"] * 2 + ["Alto Mar;1"] * 2
    sheets = {
        "Parcelas": text(f"Obra;Contrato;{OWN_HEADER}", *map("{};{}".format, keys, OWN)),
        "Vendas": text(
            "Empreendimento;Nº Contrato;Cliente",
            *("Alto Mar;001;Rui Paz", "Vila Sol;001;Ana Lima", "Vila Sol;002;João Sá"),
        ),
    }
    assert read(xlsx(sheets))["buyer_name"][::2] == ["Ana Lima", "João Sá", "Rui Paz"]


def test_what_a_join_leaves_over_is_reported():
    header, ana = "Contrato;Cliente;Data da Venda", "C-01;Ana Lima;13/12/2025"
    others = ["C-02;João Sá;14/12/2025", "C-03;Rui Paz;15/12/2025"]
    assert "not_joined" in with_contracts(header, ana, others[1]).held
    assert with_contracts(header, ana, *others).warned == {"matches_no_row"}
    assert with_contracts(header, ana, others[0], "C-01;Rui Paz;15/12/2025").held


@pytest.mark.parametrize("place", ["sheet", "note", "table below"])
def test_a_legend_explains_codes(place):
    coded = text(f"{HEADER};Situação", *map("{};{}".format, LINES, "111777"))
    legend = text("Código;Descrição", "1;Ativo", "7;Distratado")
    content = {
        "sheet": xlsx({"Parcelas": coded, "Legenda": legend}),
        "note": coded + text("", "Situação: 1 = Ativo, 7 = Distratado"),
        "table below": coded + "\n" + legend,
    }
    tape = read(content[place])
    assert (tape["contract_status"], tape.held) == (["active"] * 3 + ["cancelled"] * 3, set())


MONTHS = "Contrato;Cliente;Dia Venc.;jan/26;fev/26;mar/26;Total"
BY_MONTH = ["C-01;Ana Lima;31;100,10;100,20;;200,30", "C-02;João Sá;5;0,00;250,00;250,50;500,50"]


def test_months_as_columns():
    tape = read(text(MONTHS, *BY_MONTH, "Total;;;100,10;350,20;250,50;700,80"))
    assert tape["due_date"] == ["2026-01-31", "2026-02-28", "2026-02-05", "2026-03-05"]
    assert (tape["amount"], tape.held) == (["100.10", "100.20", "250.00", "250.50"], set())


def test_amounts_beside_the_months_are_asked_about_once():
    lines = ["C-01;9,10;1,50;2,50;100,10", "C-02;8,20;1,50;2,70;200,20"]
    content = text("Contrato;Vencido;jan/26;fev/26;Após fev/26", *lines)
    first = read(content)
    assert [problem.code for problem in first.problems].count("beside_months") == 2
    assert not read(content, after=first).held


def test_a_wrong_sum_of_months_holds():
    assert "total_mismatch" in read(text(MONTHS, BY_MONTH[0], BY_MONTH[1][:-6] + "900,50")).held


@pytest.mark.parametrize("name", ["Total Engenharia Ltda", "Soma Participações"])
@pytest.mark.parametrize("months", ["70,00;70,00;70,00", ";;70,00"])
def test_a_client_among_months_may_be_called_total(name, months):
    lines = [f"C-0{n};Ana Lima;{n}1,10;{n}2,20;{n}4,40" for n in (1, 2, 3)]
    tape = read(text("Contrato;Cliente;jan/26;fev/26;mar/26", *lines, f"C-04;{name};{months}"))
    assert (tape["buyer_name"][-1], tape["amount"][-1], tape.held) == (name, "70.00", set())


def test_a_contract_that_equals_two_others_is_no_subtotal():
    lines = ["C-01;Ana Lima;1.234,56;2.234,57", "C-02;João Sá;1.234,56;2.234,57"]
    tape = read(text("Contrato;Cliente;jan/26;fev/26", *lines, "C-03;Rui Paz;2.469,12;4.469,14"))
    assert tape["contract"][-1] == "C-03"


@pytest.mark.parametrize("cell", ["#REF!", "a combinar"])
def test_a_month_that_cannot_be_read_holds(cell):
    assert "unreadable" in read(text(MONTHS, BY_MONTH[0], f"C-02;João Sá;5;;{cell};250,50;")).held


def test_months_with_what_was_due_and_what_was_paid():
    header = ["Contrato;jan/26;;fev/26;", ";Previsto;Recebido;Previsto;Recebido"]
    tape = read(text(*header, "C-01;100,10;100,10;100,20;", "C-02;250,00;200,00;250,50;"))
    assert tape["amount"] == ["100.10", "100.20", "250.00", "250.50"]
    assert tape["paid_amount"] == ["100.10", None, "200.00", None]
