import pytest

from tests.packs.tours.flyers import flyer
from tests.web.documents import last_message, opened, run_again, send, shown, versions


@pytest.fixture
def tell(site):
    """Gives news of one published tour, whose second date costs 2,000 more."""
    site.partner.country = "PH"
    site.partner.save()
    send(site, flyer(year="2045", title="OUTONO NA CORÉIA"), pack="tours")
    client, record = site.client("data_team"), versions(site, "published")[0].record_id

    def post(what, **fields):
        version = opened(client, f"/tours/{record}/")
        return client.post(f"/tours/{record}/news", {**shown(version), "what": what, **fields})

    return post


def prices(site):
    (tour,) = versions(site, "published")
    return tour.data["price_from"], [row["price"] for row in tour.data["departures"]]


def test_search_ignores_accents_and_case(site, tell):
    client = site.client("leadership")
    found = {
        q: client.get("/tours/", {"q": q}).text.count("OUTONO") for q in ("coreia out", "peru")
    }
    assert found == {"coreia out": 1, "peru": 0}


def test_a_sold_out_date_is_news_and_outlives_a_rerun(site, tell):
    from tallyport.app.stages.news import NEWS

    tell("sold_out", row=1)
    run_again(site)
    (tour,) = versions(site, "published")
    assert [row["sold_out"] for row in tour.data["departures"]] == [False, True, False]
    assert tour.corrections.get().reason.startswith(NEWS)


def test_dates_follow_the_tours_price_and_the_tours_price_is_the_lowest_dates(site, tell):
    tell("reprice", price="P35,000")
    assert prices(site) == ("35000", ["35000", "37000", "35000"])
    tell("reprice", row=2, price="30.000")
    assert prices(site) == ("30000", ["35000", "37000", "30000"])
    assert "less than the lowest price" in last_message(tell("reprice", price="31000,50"))
    assert "above zero" in last_message(tell("reprice", price="0"))
    assert "no such date" in last_message(tell("sold_out", row=3))
    assert prices(site) == ("30000", ["35000", "37000", "30000"])


def test_a_withdrawn_tour_returns_only_when_a_person_says_so(site, tell):
    tell("withdraw")
    assert "OUTONO" in site.client("analyst").get("/tours/?show=withdrawn").text
    assert "OUTONO" not in site.client("analyst").get("/tours/").text
    tell("restore")
    assert prices(site)[0] == "34800"
    tell("withdraw")
    send(site, flyer(year="2045", title="OUTONO NA CORÉIA", more="Book now"), pack="tours")
    assert not versions(site, "published")
    assert "withdrew" in versions(site, "needs_review")[0].problems[0]["message"]


def test_news_needs_the_right_and_the_latest_version(site, tell):
    (before,) = versions(site, "published")
    address, analyst = f"/tours/{before.record_id}/", site.client("analyst")
    stale = {**shown(before), "what": "sold_out", "row": 0}
    assert "Mark sold out" not in analyst.get(address).text
    assert analyst.post(address + "news", stale).status_code == 403
    tell("sold_out", row=1)
    assert "changed this" in last_message(site.client("admin").post(address + "news", stale))
