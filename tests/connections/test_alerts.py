import re

from tests.web.test_api import caller


def test_an_alert_is_shown_to_those_whom_it_concerns(site, admin, alert):
    from django.utils import timezone

    from tallyport.app.store.alerts import clear_alert
    from tallyport.app.store.models import Alert, Partner

    Alert.objects.all().delete()
    alert("home")
    alert("theirs", Partner.objects.create(slug="another"))
    alert("ours", site.partner, "<i>Down</i>")
    alert("past", site.partner)
    clear_alert("past", now=timezone.now())

    def seen_by(client):
        page = client.get("/notices/").text
        bell = re.search(r'count is-alert">(\d+)', page)[1]
        return re.findall(r"Title of (\w+)", page), int(bell), "/manage/sources/0/" in page

    everything, limited = ["ours", "theirs", "home"], site.client("analyst")
    assert seen_by(admin) == (everything, 3, True)
    assert seen_by(site.client(site.person("leadership", everywhere=True))) == (
        everything,
        3,
        False,
    )
    assert seen_by(limited) == seen_by(limited) == (["ours"], 1, False)
    for path in ("/", "/cards/", "/notices/alerts/"):
        assert "&lt;i&gt;Down" in limited.get(path).text
        assert "See 1 alert<" in limited.get(path).text
    assert "Title of" not in site.client(site.person("analyst", partner_ids=[])).get("/").text
    listed = caller(site, "analyst").get("/api/alerts").json()["items"]
    assert [row["about"] for row in listed] == ["ours"]


def test_more_sources_and_alerts_take_no_more_queries(site, admin, alert):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    api = caller(site, "analyst")
    pages = ("/", "/notices/", "/manage/sources/", f"/manage/partners/{site.partner.pk}/sources/")

    def queries_with(more):
        for _ in range(more):
            source = site.partner.sources.create(kind="folder", pack="notices", settings={})
            alert(source.ref, site.partner)
        with CaptureQueriesContext(connection) as queries:
            answers = [*map(admin.get, pages), api.get("/api/sources"), api.get("/api/alerts")]
        assert all("It is down." in answer.text for answer in answers)
        return len(queries)

    queries_with(1)
    assert queries_with(0) == queries_with(10)


def test_the_api_gives_status_without_settings_and_asks_for_a_fetch(site, source, portal):
    api, rows = caller(site, "analyst"), site.partner.sources
    rows.update(due_at="2099-01-01T00:00Z")
    source.items.create(key="a.pdf", hashes=[], state="listed")
    source.items.create(key="b.pdf", hashes=[], state="gone")
    listing = api.get("/api/sources")
    [row] = listing.json()["items"]
    assert (row["id"], row["state"], row["listed"]) == (source.pk, "not_tried", 1)
    assert portal.host not in listing.text
    assert source.credentials not in listing.text

    asked = api.post(f"/api/sources/{source.pk}/fetch")
    assert (asked.status_code, asked.json()["due_at"] < row["due_at"]) == (202, True)
    site.line.call("source", "pause", source.ref)
    assert api.post(f"/api/sources/{source.pk}/fetch").json()["code"] == "paused"
