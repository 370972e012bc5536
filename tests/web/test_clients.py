import csv
import io
import re
from decimal import Decimal

import pytest

from tallyport.app.features.indicators.privacy import without_tax_ids
from tests.web.sample_tapes import LABELS, NOVEMBER, OCTOBER, STATEMENT, exclude, publish, sheets_of


def table(client, path):
    return list(csv.DictReader(io.StringIO(client.get(path).content.decode("utf-8-sig"))))


def total(rows, column):
    return sum(Decimal(row[column]) for row in rows)


def queries(client, path):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client.get(path)
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def test_clients_are_compared_within_their_currency_in_a_fixed_number_of_queries(site):
    from tallyport.app.store.models import Edition

    first = publish(site, OCTOBER).partner
    second = publish(site, STATEMENT, partner=f"{first.slug}-b").partner
    client = site.client(site.person("leadership", partner_ids=[first.pk, second.pk]))
    alone = site.client("leadership")
    paths = ("/clients/", f"/clients/{first.slug}/")
    few = [queries(alone, path) for path in paths]
    publish(site, NOVEMBER)
    assert [queries(client, path) for path in paths] == few
    assert second.slug not in alone.get("/clients/").text
    assert alone.get(f"/clients/{second.slug}/").status_code == 404

    balances = sorted(
        Decimal(LABELS[name]["outstanding_balance"]) for name in (NOVEMBER, STATEMENT)
    )
    for order, expected in (("", balances), ("-", balances[::-1])):
        rows = table(client, f"/clients/?sort={order}outstanding_balance&format=csv")
        assert [Decimal(row["Outstanding balance"]) for row in rows] == expected

    def totals():
        return re.findall(r"balance · (\w+)</span><b>\D+([\d.]+)M", client.get("/clients/").text)

    assert totals() == [("BRL", f"{sum(balances) / 10**6:.2f}".rstrip("0"))]
    Edition.objects.filter(dataset__partner=second).update(currency="MXN")
    assert [currency for currency, _ in totals()] == ["BRL", "MXN"]


def test_every_figure_is_the_sum_of_the_contracts_behind_it(site):
    dataset, client = publish(site, OCTOBER, NOVEMBER), site.client("analyst")
    root, now, before = f"/clients/{site.partner.slug}/", LABELS[NOVEMBER], LABELS[OCTOBER]
    page = client.get(root).text
    change = Decimal(now["overdue_amount"]) - Decimal(before["overdue_amount"])
    assert f"{'+' if change > 0 else '−'}R${abs(change):,}" in page
    assert f"R${Decimal(before['provision']):,}" in client.get(f"{root}?date=2026-10-31").text
    for link in set(re.findall(r'href="([^"]*/contracts/[^"]*)"', page)):
        assert client.get(link).status_code == 200, link

    def behind(name, query=""):
        return table(client, f"{root}contracts/{name}/?format=csv{query}")

    assert len(behind("active_contracts")) == now["active_contracts"]
    assert total(behind("to-collect"), "Overdue amount") == Decimal(now["overdue_amount"])
    assert total(behind("ageing.d1_30"), "1–30 days") == Decimal(now["ageing"]["d1_30"])
    opening = total(behind("bridge.opening"), "Opening balance")
    assert opening == Decimal(before["outstanding_balance"])
    owing = behind("npl90")
    share = total([r for r in owing if r["Counted"] == "Yes"], "Balance") / total(owing, "Balance")
    assert round(share, 6) == Decimal(now["npl90"])
    assert len(behind("ready")) + len(behind("not-ready")) == now["active_contracts"]

    project, contract = owing[0]["Project"], owing[0]["Contract"]
    own = [row for row in owing if row["Project"] == project]
    assert 0 < len(behind("npl90", f"&project={project}")) == len(own) < len(owing)
    assert f"R${total(own, 'Balance'):,}" in client.get(root, {"project": project}).text
    instalments = table(client, f"{root}contract/?in={project}&contract={contract}&format=csv")
    assert total(instalments, "Still owed") == Decimal(owing[0]["Balance"])

    exclude(site, dataset, f"{project}/{contract}", "<b>In court</b>")
    assert "&lt;b&gt;In court&lt;/b&gt; · ana" in client.get(root).text
    assert len(behind("active_contracts")) == now["active_contracts"] - 1
    for wrong in ("?date=soon", "?format=exe", "contracts/luck/", "contract/?contract=none"):
        assert client.get(root + wrong).status_code == 404


@pytest.mark.parametrize("name", [NOVEMBER, STATEMENT])
def test_tax_ids_reach_only_those_who_need_them_even_in_the_sheet(site, name):
    publish(site, name)
    root, allowed = f"/clients/{site.partner.slug}/", site.client("data_team")
    first = table(allowed, f"{root}contracts/to-collect/?format=csv")[0]
    key = f"?in={first['Project']}&contract={first['Contract']}"
    due = table(allowed, f"{root}contract/{key}&format=csv")[0]["Due date"]
    cell = allowed.get(f"{root}cell/0/due_date/{key}").text
    lit = re.search(r'class="is-lit" title="(.*?)"', cell)[1]
    assert lit[:10] in (due, "/".join(due.split("-")[::-1]))
    paths = ["contracts/to-collect/", "contracts/npl90/?format=csv", "?format=xlsx"]
    paths += [f"{page}/{key}" for page in ("contract", "cell/0/amount", "cell/0/buyer_tax_id")]
    for client, may_see in ((allowed, True), (site.client("analyst"), False)):
        for path in paths:
            response = client.get(root + path)
            text = str(sheets_of(response.content)) if "xlsx" in path else response.text
            assert (first["Tax id"] in re.sub(r"[./-]", "", text)) == may_see, path
            assert ("•••" in text) != may_see, path
        found = table(client, f"{root}contracts/to-collect/?q={first['Tax id']}&format=csv")
        assert bool(found) == may_see


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Cônjuge: 137.678.460-20", "Cônjuge: •••.•••.•••-20"),
        ("11.222.333/0001-81", "••.•••.•••/••••-81"),
        ("1376784602", "•••••••602"),
        ("RFC GOMA800101AB1", "RFC ••••••••••AB1"),
        ("Passport ab-1234567", "Passport ••-••••567"),
        ("1.204.330,10", "1.204.330,10"),
        ("123456789.50", "123456789.50"),
        ("2026-11-30", "2026-11-30"),
    ],
)
def test_a_tax_id_is_known_by_its_shape_or_from_the_tape(text, shown):
    assert without_tax_ids(text, {"AB1234567"}) == shown


def test_with_no_tape_the_pages_say_what_to_do(site):
    for path in ("/clients/", f"/clients/{site.partner.slug}/"):
        assert "Upload a tape" in site.client("analyst").get(path).text
