import html
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tallyport.packs.receivables.typed_figures import Unit, typed_figures
from tests.web.sample_tapes import LABELS, NOVEMBER, OCTOBER, exclude, publish, sheets_of, text_of

BALANCE = Decimal(LABELS[NOVEMBER]["outstanding_balance"])


def form_of(client, dataset, language="en"):
    page = client.get(f"/reports/{dataset.pk}/edit/?language={language}").text
    form = dict(re.findall(r'name="(language|revision|stamp)" value="(.*?)"', page))
    return form | {"text": html.unescape(re.search(r"<textarea.*?>(.*?)</textarea", page, re.S)[1])}


def send(client, dataset, form, **changes):
    return client.post(f"/reports/{dataset.pk}/edit/", form | changes)


def card_of(dataset):
    return dataset.tables.first().file.delivery


def test_an_analyst_edits_the_insights_approves_and_downloads_the_report(site, visit):
    dataset, page = publish(site, OCTOBER, NOVEMBER), visit("analyst")
    page.goto(f"/clients/{site.partner.slug}/")
    page.get_by_role("link", name="Report").click()
    preview, text = page.locator("#preview"), page.get_by_label("Insights")
    expect(preview).to_contain_text(f"an outstanding balance of R${BALANCE:,}")
    expect(preview).to_contain_text("Every figure in this text agrees")

    text.fill("Rates are at 77.7%. We set aside")
    page.get_by_role("button", name="Provision").first.click()
    said = f"Rates are at 77.7%. We set aside R${Decimal(LABELS[NOVEMBER]['provision']):,}"
    expect(preview).to_contain_text(said)
    page.get_by_label("77.7% matches no indicator").check()
    page.get_by_role("button", name="Approve").click()

    with page.expect_download() as download:
        page.get_by_role("group", name="English").get_by_role("link", name="PDF").click()
    assert said in text_of(download.value.path().read_bytes())
    assert card_of(dataset).phase == "deliver"
    page.get_by_role("button", name="Mark as delivered").click()
    expect(page.get_by_text("Delivered by Tester")).to_be_visible()
    assert card_of(dataset).state == "done"


def test_approval_is_refused_until_the_text_and_the_figures_are_the_ones_checked(site):
    dataset, one, other = publish(site, NOVEMBER), site.client("analyst"), site.client("analyst")
    stale = form_of(other, dataset)
    assert send(one, dataset, form_of(one, dataset), text="First thoughts").status_code == 302
    clash = send(other, dataset, stale, text="Second thoughts", approve=1)
    assert f"{one.user.name} saved this report" in clash.text
    assert "First thoughts" in clash.text and "Second thoughts" in clash.text
    assert form_of(one, dataset)["text"] == "First thoughts"

    def approve(text, **more):
        return send(one, dataset, form_of(one, dataset), text=text, approve=1, **more)

    assert "Correct or confirm" in approve("It is R$9.99M.", confirmed="R$1M").text
    assert "Remove the placeholders" in approve("{npl90.change}", confirmed="{npl90.change}").text
    assert "Write the insights" in approve(" ").text
    assert "The figures changed" in approve("All is well.", stamp="of another tape").text
    assert not dataset.report.versions.exists()
    assert approve(f"It is R${BALANCE / 10**6:.1f} million.").status_code == 302
    assert approve(f"It is R${BALANCE / 10**6:.1f} million.").status_code == 409
    assert dataset.report.versions.count() == 1

    root = f"/reports/{dataset.pk}/"
    for role in ("leadership", "data_team"):
        client = site.client(role)
        assert client.get(f"{root}1/en.xlsx").status_code == 200
        for path in ("edit/", "preview/", "1/deliver/"):
            assert client.post(root + path).status_code == 403
    outsider = site.client(site.person("analyst", partner_ids=[]))
    assert {outsider.get(root + p).status_code for p in ("", "edit/", "1/en.pdf")} == {404}


def test_an_approved_version_outlives_changes_to_the_settings_and_the_tape(site):
    dataset, client = publish(site, NOVEMBER), site.client("analyst")
    root, markup = f"/reports/{dataset.pk}/", '#panic("x") *a* $b$ <i> @c'
    portuguese = form_of(client, dataset, "pt-br")
    assert send(client, dataset, portuguese).status_code == 302
    english = f"=SUM(A:A)\n{markup} {{outstanding_balance}}"
    send(client, dataset, form_of(client, dataset), text=english, approve=1)

    def documents():
        pdfs = [text_of(client.get(f"{root}1/{code}.pdf").content) for code in ("en", "pt-br")]
        return *pdfs, sheets_of(client.get(f"{root}1/pt-br.xlsx").content)

    approved = in_english, in_portuguese, sheets = documents()
    assert f"{markup} R${BALANCE:,}" in in_english
    brazilian = f"{BALANCE:,}".translate(str.maketrans(",.", ".,"))
    assert f"saldo devedor de R$ {brazilian}" in in_portuguese
    assert ["Saldo devedor", float(BALANCE)] in [row[:2] for row in sheets["Indicadores"]]
    assert ["=SUM(A:A)"] in sheets_of(client.get(f"{root}1/en.xlsx").content)["Insights"]
    project, contract, _, _, tax_id, *_ = sheets["A cobrar"][4]
    assert tax_id.startswith("•••")
    assert "changed since" not in client.get(root).text

    site.partner.settings = {"receivables": {"npl_days": "1"}}
    site.partner.save(update_fields=["settings"])
    assert "The settings or an earlier tape have changed" in client.get(root).text
    exclude(site, dataset, f"{project}/{contract}", "In court")
    assert "The tape has changed since" in client.get(root).text
    assert documents() == approved

    assert send(client, dataset, form_of(client, dataset), approve=1).status_code == 302
    second = text_of(client.get(f"{root}2/en.pdf").content)
    assert "In court (ana)" in second and f"R${BALANCE:,}" not in second
    client.post(f"{root}1/deliver/")
    assert not dataset.report.versions.exclude(delivered_at=None).exists()


@pytest.mark.parametrize(
    ("text", "mark", "known", "unit", "matches"),
    [
        ("R$13.5M", ".", "13495607.94", Unit.MONEY, True),
        ("R$13.4M", ".", "13495607.94", Unit.MONEY, False),
        ("R$ 13,5 milhões", ",", "13495607.94", Unit.MONEY, True),
        ("13.495.608", ",", "13495607.94", Unit.MONEY, True),
        ("13.495.608", ".", "13495607.94", Unit.MONEY, False),
        ("6,6%", ",", "0.066251", Unit.PERCENT, True),
        ("6.60%", ".", "0.066251", Unit.PERCENT, False),
        ("1.2 pp", ".", "-0.0124", Unit.POINTS, True),
        ("1.2%", ".", "0.0124", Unit.POINTS, False),
        ("32 out of them", ".", "32", Unit.COUNT, True),
        ("R$32", ".", "32", Unit.COUNT, False),
        ("45 days", ".", "32", Unit.COUNT, False),
    ],
)
def test_a_typed_figure_matches_what_rounds_to_it(text, mark, known, unit, matches):
    (typed,) = typed_figures(f"It was {text}.", decimal_mark=mark, day_limits=[90])
    assert typed.is_rounded(Decimal(known), unit) == matches


def test_dates_names_and_bands_are_not_figures():
    text = "On 30 Nov 2026 (30/11/2026, 30 de novembro) Torre 2 had 7 of the top 10 at 61–90 days."
    found = typed_figures(text, decimal_mark=".", names=["Torre 2"], day_limits=[61, 90])
    assert [text[one.start : one.end] for one in found] == ["7"]
