"""Problems, labels, screens and the error workbook in English and Brazilian Portuguese."""

import re

import pytest

from scripts.missing_translations import missing_translations
from tallyport.app.wording.catalogues import SOURCES, merged_catalogue
from tallyport.app.wording.sentence_templates import HOLE, Template, templates

TOTAL = (
    'Sheet "Carteira", row 1,812: the printed total is 1.204.330,10 but the rows add up to '
    "1.188.020,55. Rows may be missing; ask for the file again."
)
TAPE = """Posição em 30/11/2026
Contrato;Cliente;Vencimento;Valor da parcela
A-1;Cliente Um;15/10/2026;1.000,50
A-1;Cliente Um;15/11/2026;a combinar
A-2;Cliente Dois;;2.000,50
A-2;Cliente Dois;20/11/2026;2.000,50
A-3;Cliente Três;25/11/2026;3.000,50
A-3;Cliente Três;25/12/2026;3.000,50
"""


@pytest.fixture
def say(site):
    from django.utils.translation import override

    from tallyport.app.wording.sentences import translate_sentence

    def in_language(sentence, language="pt-br"):
        with override(language):
            return translate_sentence(sentence)

    return in_language


@pytest.fixture
def held_tape(site, tmp_path):
    from tallyport.app.store.models import File

    path = tmp_path / "carteira.csv"
    path.write_text(TAPE, "utf-8")
    site.line.call("run", str(path), "--pack", "receivables", "--partner", site.partner.slug)
    return File.objects.get(delivery__partner=site.partner)


PORTUGUESE = {
    TOTAL: 'Aba "Carteira", linha 1.812: o total informado é 1.204.330,10, mas as linhas somam '
    "1.188.020,55. Pode haver linhas faltando; peça o arquivo de novo.",
    "Res. Sol: v. 2.csv: Row 9 and 1,200 more: the due_date is empty.": "Res. Sol: v. 2.csv: "
    "Linha 9 e mais 1.200: o campo “Data de vencimento” está vazio.",
    'Page 2: "Check it. {text} "missing" days" may not be the name of the tour. Confirm it.': (
        'Página 2: "Check it. {text} "missing" days" pode não ser o nome do pacote. Confirme.'
    ),
    'Row 3: "a\nb" is not a date for sale_date.': 'Linha 3: "a\nb" não é uma data para '
    "“Data da venda”.",
    'project is taken from "Obra" (Res. Sol, Ed. Mar), which is only a guess.': (
        '“Empreendimento” vem de "Obra" (Res. Sol, Ed. Mar), o que é só um palpite.'
    ),
    'The column "X" (empty) is not recognised, and could be unit or buyer_tax_id.': (
        'A coluna "X" (vazia) não foi reconhecida, e pode ser unidade ou CPF/CNPJ do comprador.'
    ),
    "2027-03-01 to 2027-03-09 is 9 days, but the tour is 5 days and 4 nights, and 2 more do not "
    "fit.": "A saída de 01/03/2027 a 09/03/2027 tem 9 dias, mas o pacote é de 5 dias e 4 noites, "
    "e há mais 2 com problema.",
    "Unsupported format: the file is a RAR archive. Send it as CSV, XLSX, XLSB, XLS or ODS.": (
        "Formato não aceito: o arquivo é um arquivo RAR. Envie como CSV, XLSX, XLSB, XLS ou ODS."
    ),
    "The extract stage failed 3 times: The reader passed its memory limit of 900 MB while reading "
    "this file.. The log has the details; try again with: tallyport retry f_3": (
        "O processamento falhou 3 vezes: O leitor passou do limite de 900 MB de memória enquanto "
        "lia este arquivo. Tente de novo; se voltar a falhar, avise um administrador."
    ),
    "over 30 days late; no income": "mais de 30 dias de atraso; sem renda informada",
    "total_mismatch, unreadable": "O total não bate, Ilegível",
    "The moon is full. Correct it.": "The moon is full. Correct it.",
    "checked, ok": "checked, ok",
}
ENGLISH = {
    TOTAL: TOTAL,
    "r_7 was not approved, and nothing was changed:\n  missing_price_from: No price from was "
    "found. Supply it, or reject the record. Use --set price_from=VALUE; this cannot be waived.": (
        "This was not approved, and nothing was changed:\nNothing was found for “Price from”. "
        "Supply it, or reject the record. This cannot be waived."
    ),
    "f_3 was not approved. The changes were kept. See: tallyport review show f_3\n"
    "  two_values: Row 4: the buyer_tax_id is empty.": "The file was not approved. The changes "
    "were kept.\nRow 4: the buyer's tax id is empty.",
    'price_from: "1,5" is not a plain number.': 'Price from: "1,5" is not a plain number.',
    "The moon is full. See: tallyport explain r_1": "The moon is full.",
}


def test_stored_messages_are_given_in_portuguese(say):
    assert {stored: say(stored) for stored in PORTUGUESE} == PORTUGUESE


def test_english_loses_its_commands_ids_and_codes(say):
    assert {stored: say(stored, "en") for stored in ENGLISH} == ENGLISH


def test_every_sentence_is_matched_by_its_own_template(say):
    """One with wider holes could otherwise take its place."""
    from tallyport.app.wording.sentences import _NUMBERS

    samples = dict.fromkeys(_NUMBERS, "7") | {"date": "2026-11-30", "ref": "f_1"}
    wrong = {}
    for template in templates()["sentences"]:
        stored = HOLE.sub(lambda hole: samples.get(hole[1].rstrip("23"), "zz"), template.source)
        wanted = ".+".join(map(re.escape, HOLE.split(template.wordings["pt_BR"])[::2]))
        if not re.fullmatch(wanted, say(stored), re.IGNORECASE):
            wrong[stored] = say(stored)
    assert not wrong


@pytest.mark.parametrize("unit", ['"a ', "Row 1: ", "a.csv: x. ", " is taken from ", "a; "])
def test_work_grows_no_faster_than_the_text(say, monkeypatch, unit):
    looked_at, match = [], Template.match

    def counted(template, text):
        looked_at.append(len(text.shown))
        return match(template, text)

    monkeypatch.setattr(Template, "match", counted)
    text = unit * 1_000 + "end"
    assert say(text) == text
    assert sum(looked_at) < 50 * len(text)


def test_labels(site):
    from django.utils.translation import override

    from tallyport.app.wording.labels import label

    codes = ["price_from", "buyer_tax_id", "at_risk", "data team", "open", "shoe_size"]
    with override("en"):
        assert "|".join(map(label, codes)) == (
            "Price from|Buyer's tax id|At risk|Data team|Open|Shoe size"
        )
    with override("pt-br"):
        assert "|".join(map(label, codes)) == (
            "Preço a partir de|CPF/CNPJ do comprador|Em risco|Equipe de dados|Em aberto|Shoe size"
        )


def test_a_held_tape_and_its_error_workbook_in_portuguese(held_tape):
    from django.utils.translation import override

    from tallyport.app.reports.error_workbook import error_sheets
    from tallyport.app.wording.workbook_language import translate_workbook

    with override("pt-br"):
        sheets = translate_workbook(error_sheets(held_tape))
    assert list(sheets) == ["Problemas", "Linhas", "Linhas não lidas como registros"]
    problems = sheets["Problemas"]
    assert problems.row(0)[0] == "Sim"
    assert {problem.partition(". ")[0].rstrip(".") for problem in problems["Problema"]} >= {
        'Linha 4: "a combinar" não é um valor em dinheiro para “Valor”',
        "Linha 5: o campo “Data de vencimento” está vazio",
    }
    row = next(row for row in sheets["Linhas"].to_dicts() if row["Linha"] == 4)
    assert (row["Cabeçalho"], row["Valor"], row["Contrato"]) == (
        "Valor da parcela",
        "a combinar",
        "A-1",
    )
    assert row["Problema"].startswith('"a combinar" não é um valor')
    assert "Cabeçalho" in sheets["Linhas não lidas como registros"]["Motivo"]


def test_the_frame_follows_the_browser_and_then_the_person(site):
    page = site.client().get("/account/", headers={"accept-language": "pt-BR"}, follow=True)
    assert "Ainda não tem senha" in page.text
    client = site.client(site.person("analyst", language="pt-br"))
    assert "Sua conta" in client.get("/account/", headers={"accept-language": "en"}).text


def test_nothing_lacks_its_portuguese(site):
    assert missing_translations() == []


def test_text_without_portuguese_is_found(site, tmp_path):
    folder = tmp_path / "app/web/templates"
    folder.mkdir(parents=True)
    (folder / "a.html").write_text('{% translate "Save" %}{% translate "Moon" %}')
    (tmp_path / "app/web/a.py").write_text(
        '_("Sun")\nraise UsageError(f"The {x} is too blue. Correct it.")'
    )
    assert missing_translations(tmp_path) == [
        "app/web/a.py: Sun",
        "app/web/a.py: sentence The {} is too blue.",
        "app/web/templates/a.html: Moon",
    ]


def test_every_plural_is_portuguese_for_any_count(site):
    from django.utils.translation import ngettext, override

    plurals = [m.id for m in merged_catalogue("pt_BR") if m.pluralizable and not m.context]
    own = {form for m in merged_catalogue("pt_BR") if m.pluralizable for form in m.string}
    with override("pt-br"):
        given = {ngettext(*forms, count) for forms in plurals for count in (1, 2, 1_000_000)}
    assert plurals
    assert not given - own


def test_placeholders_agree():
    from babel.messages.pofile import read_po

    def placeholders(text):
        return set(re.findall(r"%\(\w+\)[sd]|%[sd]|\{\w*\}", text))

    wrong = []
    for path in SOURCES.glob("*/*.po"):
        with path.open("rb") as stream:
            messages = [message for message in read_po(stream, path.parent.name) if message.id]
        for message in messages:
            english, own = message.id, message.string
            if message.pluralizable:
                # A singular may spell its number out.
                if not placeholders(own[0]) <= placeholders(" ".join(english)):
                    wrong.append((path.name, english[0]))
                english, own = english[1], [form for form in own if form][-1]
            if placeholders(english) != placeholders(own):
                wrong.append((path.name, english))
    assert not wrong


def test_a_wording_drops_only_ids_and_codes():
    dropped = {"ref", "ref2", "code", "codes", "setting", "stage", "event", "example"}
    for template in (one for section in templates().values() for one in section):
        holes = set(template.holes)
        assert len(holes) == len(template.holes), template.source
        assert all(template.literals[1:-1]), template.source
        english = set(HOLE.findall(template.wordings["en"]))
        portuguese = set(HOLE.findall(template.wordings["pt_BR"]))
        assert english | portuguese <= holes, template.source
        assert not (english | portuguese) & {"ref", "ref2"}, template.source
        assert english - dropped == portuguese, template.source
