"""The public catalogue. No test runs the background refresh, unless it says so."""

import io
import json
import random
import re
from contextlib import nullcontext
from datetime import UTC, datetime
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from PIL import Image

from tallyport.core.geometry import Box
from tests.packs.tours.flyers import flyer
from tests.web import documents
from tests.web.documents import opened, send, shown, versions
from tests.web.managing import fill, toasts, undone_afterwards

WEBSITE = "/manage/website/"
KOREA = flyer(year="2045", title="ZEPHYR SEOUL")
PERU = flyer(
    year="2045",
    title="ZEPHYR CUSCO",
    duration="9 DAYS / 8 NIGHTS",
    price="USD 499/pax",
    dates="TRAVEL DATES\nDEC 01-09\nDEC 11-19",
)


class Shop:
    """Two tours, which the word "zephyr" tells from those of other tests."""

    def __init__(self, site):
        site.partner.country, site.partner.name = "PH", "Quillfeather Travel"
        site.partner.save()
        send(site, KOREA, PERU, pack="tours")
        self.site, self.visitor = site, site.client()
        self.admin = site.client(site.person("admin", everywhere=True))
        self.korea, self.peru = (one.record_id for one in versions(site, "published"))
        self.markup = f"/manage/markup/{site.partner.pk}/"

    def offers(self, **asked):
        return self.visitor.get("/catalogue/feed.json", {"q": "zephyr", **asked}).json()["tours"]

    def prices(self):
        return [offer["price_from"] for offer in self.offers()]

    def found(self, **asked):
        page = self.visitor.get("/catalogue/", {"q": "zephyr", **asked}).text
        return " ".join(re.findall(r">ZEPHYR (\w+)</a></h3>", page))

    def page(self, record):
        return self.visitor.get(f"/catalogue/tours/{record}/", follow=True)

    def tell(self, what, **fields):
        path = f"/tours/{self.korea}/"
        self.admin.post(f"{path}news", {**shown(opened(self.admin, path)), "what": what, **fields})

    def correct(self, **changes):
        from tallyport.app.actions.review import approve

        version = versions(self.site, "published")[0]
        approve(version, changes=changes, waivers={}, reason="", work=work())

    def listing(self):
        from tallyport.app.store.models import Listing

        return Listing.objects.get(record=self.korea)


def work():
    from django.utils import timezone

    from tallyport.app.store.transitions import Work

    return Work("tester", clock=timezone.now)


def refresh():
    from tallyport.app.features.catalogue.listings import refresh_listings

    refresh_listings(work())


def picture(size=(900, 600)):
    stream = io.BytesIO()
    Image.new("RGB", size, "teal").save(stream, "JPEG", comment=b"a private note")
    stream.seek(0)
    return stream


@pytest.fixture
def shop(site):
    from tallyport.app.store.models import Listing, Record

    with undone_afterwards():
        Record.objects.update(published=None)
        Listing.objects.all().delete()
        yield Shop(site)


def test_news_shows_on_the_next_request(shop):
    first = shop.page(shop.korea)
    path, known = first.request["PATH_INFO"], {"If-None-Match": first["ETag"]}
    assert shop.visitor.get(path, headers=known).status_code == 304
    assert not first.cookies
    shop.tell("sold_out", row=0)
    shop.tell("sold_out", row=2)
    assert "<b>₱36,800</b> " in shop.visitor.get(path, headers=known).text.replace("</p>", " ")
    assert shop.found(month="2045-11") == ""
    shop.tell("withdraw")
    assert shop.found() == "CUSCO"
    assert "zephyr-seoul" not in shop.visitor.get("/catalogue/sitemap.xml").text
    assert [shop.page(record).status_code for record in (shop.korea, 10**14)] == [410, 404]
    assert shop.listing().offer is None
    shop.tell("restore")
    assert shop.found() == "SEOUL CUSCO"


def test_a_held_tour_is_never_shown_and_a_held_reissue_marks_the_last_good_one(shop):
    send(shop.site, flyer(year="2045", title="ZEPHYR OSAKA", price=""), pack="tours")
    assert shop.page(versions(shop.site, "needs_review")[0].record_id).status_code == 404
    assert shop.found() == "SEOUL CUSCO"
    send(shop.site, flyer(year="2045", title="ZEPHYR SEOUL", price="P348,000/pax"), pack="tours")
    marks = [(offer["price_from"], offer["is_being_confirmed"]) for offer in shop.offers()]
    assert marks == [("34800", True), ("499", False)]
    assert "We are confirming" in shop.page(shop.korea).text


def test_a_date_leaves_at_the_agencys_midnight(shop):
    from tallyport.app.store.models import Office

    Office.objects.update_or_create(pk=1, defaults={"calendar": {"zone": "Asia/Manila"}})

    def starts(*moment):
        with patch("django.utils.timezone.now", return_value=datetime(*moment, tzinfo=UTC)):
            return [offer["departures"][0]["start"] for offer in shop.offers()]

    assert starts(2045, 10, 5, 15, 59) == ["2045-10-05", "2045-12-01"]
    assert starts(2045, 10, 5, 16, 0) == ["2045-10-19", "2045-12-01"]
    assert starts(2045, 11, 3) == ["2045-12-01"]


def test_what_a_request_has_no_time_to_remake_is_left_out(shop, monkeypatch):
    assert shop.found() == "SEOUL CUSCO"
    shop.tell("reprice", price="36000")
    with monkeypatch.context() as patched:
        patched.setattr("tallyport.app.features.catalogue.site.shelf._MADE_IN_A_REQUEST", 0)
        assert shop.prices() == ["499"]
    assert shop.prices() == ["36000", "499"]


def test_filters(shop):
    asked = {
        "to=142": "SEOUL",
        "to=005/PE": "CUSCO",
        "to=142/KR/seoul": "SEOUL",
        "to=150": "",
        "category=international": "SEOUL CUSCO",
        "month=2045-12": "CUSCO",
        "days=5-7": "SEOUL",
        "sort=newest": "CUSCO SEOUL",
        "q=coréia zeph": "SEOUL",
        "q=quillfeather": "",
        "min=x": "SEOUL CUSCO",
        "month=0000-99": "",
        "to=\0/../": "",
    }
    assert {text: shop.found(**dict([text.split("=")])) for text in asked} == asked
    assert shop.visitor.get("/catalogue/?page=2").status_code == 404


def test_prices_compare_across_currencies_only_at_the_agencys_rate(shop):
    fill(shop.admin, WEBSITE, currency="PHP")
    assert (shop.found(max=40000), shop.found(sort="cheapest")) == ("SEOUL", "SEOUL CUSCO")
    assert "1 tour in another currency" in shop.visitor.get("/catalogue/?max=40000").text
    fill(shop.admin, WEBSITE, USD="50")
    assert (shop.found(max=30000), shop.found(sort="cheapest")) == ("CUSCO", "CUSCO SEOUL")
    fill(shop.admin, WEBSITE, currency="USD")
    assert (shop.found(min=696), shop.found(min=697)) == ("SEOUL", "")


def test_a_fixed_markup_without_its_rate_takes_the_tour_off_and_says_so(shop):
    from tallyport.app.store.models import Alert

    alerts = Alert.objects.filter(about="catalogue:rates", cleared_at=None)
    fill(shop.admin, WEBSITE, currency="PHP")
    assert "above zero" in fill(shop.admin, shop.markup, kind="fixed").text
    fill(shop.admin, shop.markup, kind="fixed", fixed="1050", step="100")
    assert shop.prices() == ["35900"]
    assert "USD" in alerts.get().message
    assert "until there is a rate for USD" in shop.admin.get(f"/tours/{shop.peru}/listing").text
    fill(shop.admin, WEBSITE, USD="50")
    assert shop.prices() == ["35900", "520"]
    assert not alerts.exists()


def test_nothing_public_names_the_wholesaler_or_its_price(shop):
    shop.correct(subtitle="By Quillfeather", inclusions=["Meals", "Ask Marlo", "Net P34,800"])
    fill(shop.admin, shop.markup, kind="percent", percent="10", names="Marlo")
    file = versions(shop.site, "published")[0].document.first_file.name
    paths = ("", "feed.json", "sitemap.xml", f"tours/{shop.korea}")
    public = "".join(shop.admin.get(f"/catalogue/{path}", follow=True).text for path in paths)
    assert "38,280" in public
    assert not re.search(rf"(?i)quillfeather|marlo|34,?800|{shop.site.partner.slug}|{file}", public)


def test_a_tours_text_stays_text(shop, monkeypatch):
    monkeypatch.setenv("TALLYPORT_URL", "https://agency.example")
    title = 'Zephyr </script><b>"&'
    shop.correct(title=title)
    fill(shop.admin, WEBSITE, whatsapp="+1 202 555 0142", messenger="https://facebook.com/agency/")
    page = shop.page(shop.korea).text
    assert "</script><b>" not in page
    tour = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])["@graph"][0]
    assert (tour["name"], tour["offers"][1]["price"]) == (title, "36800")
    assert f'<link rel="canonical" href="{tour["url"]}">' in page
    message = "text=Hello%21%20I%20am%20interested%20in%20Zephyr%20%3C%2Fscript"
    assert f"https://wa.me/12025550142?{message}" in page
    assert f"https://m.me/agency?{message}" in page
    sitemap = ElementTree.fromstring(shop.visitor.get("/catalogue/sitemap.xml").content)
    assert tour["url"] in [row[0].text for row in sitemap]
    assert "https://agency.example/catalogue/sitemap.xml" in shop.visitor.get("/robots.txt").text


def test_the_feed_is_paged_and_queries_do_not_grow(shop, monkeypatch):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            shop.visitor.get(path)
        return len(made)

    monkeypatch.setattr("tallyport.app.features.catalogue.site.machines._FEED_PAGE", 1)
    first = shop.visitor.get("/catalogue/feed.json").json()
    second = shop.visitor.get(first["next"], headers={"host": "localhost"}).json()
    assert (first["count"], second["tours"][0]["id"], second["next"]) == (2, f"r_{shop.peru}", None)
    assert queries("/catalogue/") == queries("/catalogue/?q=seoul")


def test_the_website_takes_the_agencys_name_logo_and_language(shop):
    assert "country code" in fill(shop.admin, WEBSITE, viber="0917 555 0142").text
    fill(shop.admin, WEBSITE, name="Viagens Exemplo", language="pt-br", logo=picture((90, 30)))
    page = shop.page(shop.peru).text
    assert all(part in page for part in ("Viagens Exemplo", "A partir de", "US$\xa0499"))
    logo = re.search(r"/catalogue/logo/\w+\.png", page)[0]
    assert shop.visitor.get(logo)["Content-Type"] == "image/png"
    fill(shop.admin, WEBSITE, is_online="")
    paths = ("/catalogue/", "/catalogue/feed.json", f"/catalogue/tours/{shop.peru}/")
    assert {shop.visitor.get(path).status_code for path in paths} == {404}
    assert "Allow" not in shop.visitor.get("/robots.txt").text


def test_an_uploaded_photo_is_public_only_while_its_tour_is(shop):
    change = f"/tours/{shop.korea}/photo"
    refusal = shop.admin.post(change, {"photo": io.BytesIO(b"GIF89a")})
    assert "not a whole JPEG" in toasts(refusal)[-1]
    shop.admin.post(change, {"photo": picture()})
    path = shop.listing().offer["photo"]
    assert b"private" not in shop.visitor.get(path).content
    assert Image.open(io.BytesIO(shop.visitor.get(f"{path}?size=small").content)).width == 720
    shop.tell("reprice", price="36000")
    assert shop.offers()[0]["photo"].endswith(path)
    shop.tell("withdraw")
    assert shop.visitor.get(path).status_code == 404
    shop.tell("restore")
    shop.admin.post(change, {"use": "none"})
    assert (shop.offers()[0]["photo"], shop.visitor.get(path).status_code) == (None, 404)


def test_the_fingerprint_follows_the_offer_alone(shop):
    refresh()
    before = shop.listing()
    shop.tell("withdraw")
    shop.tell("restore")
    refresh()
    after = shop.listing()
    assert after.version_id != before.version_id
    assert (after.fingerprint, after.changed_at) == (before.fingerprint, before.changed_at)
    shop.tell("sold_out", row=1)
    refresh()
    assert shop.listing().fingerprint != before.fingerprint


def test_only_the_background_refresh_cuts_a_photo_from_the_flyer(shop, readers, monkeypatch):
    from tallyport.app.features.catalogue import crops

    # The reading is given, but the picture is drawn and looked over by the real reader.
    art, page = io.BytesIO(), Image.new("RGB", (1000, 1000), "white")
    blots = Image.frombytes("RGB", (50, 20), random.Random(1).randbytes(3000))
    page.paste(blots.resize((1000, 400)), (0, 600))
    page.save(art, "PNG")
    monkeypatch.setitem(documents._SIGNATURES, "png", art.getvalue())
    monkeypatch.setattr(crops, "shared_readers", lambda: nullcontext(readers))
    send(shop.site, flyer(year="2046", title="ZEPHYR PALAWAN"), kind="png", pack="tours")
    assert [offer["photo"] for offer in shop.offers()] == [None, None, None]
    refresh()
    *text_only, illustrated = (offer["photo"] for offer in shop.offers())
    assert text_only == [None, None]
    photo = Image.open(io.BytesIO(shop.visitor.get(illustrated).content))
    assert photo.height < 400 < photo.width


def test_on_a_page_of_several_tours_a_picture_goes_only_to_the_one_beside_it(site):
    from tallyport.app.features.catalogue.crops import _is_own

    first, second = Box(0.5, 0.1, 0.9, 0.3), Box(0.5, 0.7, 0.9, 0.9)
    beside, between = Box(0.05, 0.1, 0.45, 0.35), Box(0.5, 0.35, 0.9, 0.6)
    assert (_is_own(beside, first, [second]), _is_own(beside, second, [first])) == (True, False)
    assert not _is_own(between, first, [second])


def test_a_tour_with_broken_values_holds_up_no_other(shop):
    from tallyport.app.store.models import Version

    Version.objects.filter(record=shop.korea).update(data={"title": "ZEPHYR SEOUL"})
    assert shop.found() == "CUSCO"
