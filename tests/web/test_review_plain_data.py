import io

from django.utils import timezone
from playwright.sync_api import expect

from tallyport.adapters.pack_loader import PackSource
from tests.line.tapes import drain
from tests.packs.tours.plain import SUPPLIERS
from tests.web.documents import versions

SHEET = """Tour,Days,Departure,Net USD pp,Selling USD pp
<b>Nepal Trek</b>,10,2045-03-01,1000,1200
Bhutan,7,2045-03-01,2000,2300
Tibet,7,2045-03-01,1500,1800
"""


def send(site, readers, name, content):
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.transitions import Work

    work = Work("sender", clock=timezone.now)
    files = [(name, io.BytesIO(content))]
    (receipt,) = upload(files, partner=site.partner, pack=PackSource("tours"), work=work)
    drain(site.partner.slug, readers)
    return f"/review/files/{receipt.file.pk}/"


def test_a_price_is_picked_from_the_cells_of_its_row(site, readers, visit):
    address = send(site, readers, "rates.csv", SHEET.encode())
    page = visit("data_team")
    page.goto(address)
    expect(page.locator(".cells .is-cited")).to_contain_text("<b>Nepal Trek</b>")
    expect(page.locator(".cells")).not_to_contain_text("Tibet")
    expect(page.locator(".is-lit")).to_have_text(["1000", "1200"])
    page.locator('[data-at="2:5"]').click()
    expect(page.locator(".is-lit")).to_have_text(["1200"])
    with page.expect_navigation():
        page.locator("#approve").click()
    (tour,) = versions(site, "published")
    assert (tour.data["price_from"], tour.data["departures"][0]["price"]) == ("1200", "1200")


def test_a_message_is_shown_as_its_page(site, readers):
    address = send(site, readers, "chat.txt", (SUPPLIERS / "chat.txt").read_bytes())
    client = site.client("data_team")
    html = client.get(address, follow=True).text
    assert f'data-words="{address}pages/1.json"' in html
    assert "Arrange pages" not in html
    lines = client.get(f"{address}pages/1.json").json()["lines"]
    assert [line["words"][0][0] for line in lines if line["struck"]] == ["Oct"]
