from datetime import UTC, datetime, timedelta

import pytest

from tests.packs.tours.flyers import DATES, flyer
from tests.web.documents import act, last_message, opened, run_again, send, shown, versions
from tests.web.managing import undone_afterwards
from tests.web.test_api import caller, decide

ANOTHER_DATE = DATES + "\nNOV 16-20"


class Desk:
    """One partner's tours, and a person who reviews them."""

    def __init__(self, site):
        site.partner.country = "PH"
        site.partner.save()
        self.site, self.client, self._seen = site, site.client("data_team"), 0

    def send(self, *issues):
        send(self.site, *(flyer(year="2045", **one) for one in issues or [{}]), pack="tours")

    def only(self, state):
        (version,) = versions(self.site, state)
        return version

    def tell(self, what, **fields):
        version = opened(self.client, f"/tours/{self.site.partner.records.earliest('id').pk}/")
        body = {**shown(version), "what": what, **fields}
        self.client.post(f"/tours/{version.record_id}/news", body)

    def changes(self):
        """Those since this was last asked."""
        from tallyport.app.store.models import Change

        found = list(Change.objects.filter(record__partner=self.site.partner)[self._seen :])
        self._seen += len(found)
        return [f"{change.kind} by {change.cause}" for change in found]

    def held_for(self):
        return [problem["code"] for problem in self.only("needs_review").problems]

    def dates(self, cell):
        return [row[cell] for row in self.only("published").data["departures"]]


@pytest.fixture
def desk(site):
    return Desk(site)


def at(moment):
    from tallyport.app.store.transitions import Work

    return Work("clock", clock=lambda: moment)


def test_each_change_has_its_kind_and_cause(desk):
    desk.send()
    desk.send({"more": "Book now"})
    run_again(desk.site)
    assert desk.changes() == ["new by file"]
    desk.send({"price": "P32,800/pax", "dates": ANOTHER_DATE})
    assert desk.changes() == ["price_down by file", "dates_added by file"]
    act(desk.client, desk.only("published"), "approve", changes={"price_from": "12800"})
    assert desk.changes() == ["corrected by correction"]
    desk.tell("sold_out", row=0)
    desk.tell("withdraw")
    desk.tell("restore")
    assert desk.changes() == ["sold_out by news", "withdrawn by news", "returned by news"]
    act(desk.client, desk.only("published"), "reject", reason="<b>wrong</b>")
    assert desk.changes() == ["withdrawn by correction"]

    record = desk.site.partner.records.get()
    for address in ("/changes/", f"/tours/{record.pk}/"):
        text = desk.client.get(address).text
        assert all(one in text for one in ("PHP 34,800 → 32,800", "16 Nov 2045", "&lt;b&gt;wrong"))
        assert "AUTUMN IN KOREA" in text
    assert "16 Nov" not in desk.client.get("/changes/?kind=price_down").text
    assert "No change matches" in desk.client.get("/changes/?partner=nobody").text
    line = desk.site.line
    listed = line.call("changes", "--partner", line.partner, "--kind", "price_down", "--json").json
    assert [one["description"] for one in listed["changes"]] == ["Price down: PHP 34,800 → 32,800"]
    assert "Nothing has changed" in line.call("changes", "--since", "2199-01-01").out
    answer = caller(desk.site, "leadership").get("/api/changes?kind=price_down").json()
    assert [one["details"]["after"] for one in answer["items"]] == ["32800"]
    for since, count in (("2020-01-01", 1), ("2020-01-01T08:00:00Z", 1), ("2199-01-01", 0)):
        later = caller(desk.site, "admin").get(f"/api/changes?kind=price_down&since={since}")
        assert later.json()["count"] == count


def test_a_jump_is_held_while_the_last_good_version_stays_up_marked(desk):
    from django.utils import timezone

    from tallyport.app.store.confirming import being_confirmed

    desk.send()
    desk.send({"price": "P84,800/pax"})
    good = desk.only("published")
    assert (desk.held_for(), good.data["price_from"]) == (["price_jump"], "34800")
    assert good.record_id in being_confirmed(timezone.now())
    assert "Being confirmed" in desk.site.client("leadership").get("/tours/").text
    act(desk.client, desk.only("needs_review"), "approve")
    run_again(desk.site)
    assert desk.changes() == ["new by file", "price_up by file"]
    assert good.record_id not in being_confirmed(timezone.now())


def test_a_misreading_that_is_put_right_on_a_held_reissue_is_no_price_drop(desk):
    desk.send()
    desk.send({"dates": ANOTHER_DATE, "more": "P36,000"})
    act(desk.client, desk.only("needs_review"), "approve", changes={"price_from": "31800"})
    assert desk.changes() == ["new by file", "corrected by correction", "dates_added by file"]


def test_a_doubtful_reissue_is_asked_about_once(desk):
    other_dates = {"dates": "TRAVEL DATES\nOCT 12-16\nOCT 26-30"}
    desk.send()
    desk.send(other_dates)
    run_again(desk.site)
    first, held = desk.only("published"), desk.only("needs_review")
    assert desk.held_for() == ["possible_reissue"]
    page = desk.client.get(f"/review/records/{held.record_id}/").text
    assert f'name="same_as" value="{first.record_id}"' in page
    assert "another record" in last_message(
        act(desk.client, held, "identify", same_as=held.record_id)
    )
    act(desk.client, held, "identify", same_as=first.record_id)
    assert desk.changes() == ["new by file", "dates_added by file", "dates_removed by file"]
    desk.send({"more": "Book now"})
    desk.send(other_dates | {"more": "Book now"})
    assert desk.only("published").record == desk.site.partner.records.get() == first.record
    assert not versions(desk.site, "needs_review")


def test_look_alikes_sent_together_stay_two_once_a_person_has_said_so(desk):
    dearer, line = {"price": "P39,800/pax"}, desk.site.line
    desk.send({}, dearer)
    held = desk.only("needs_review").record
    assert line.call("review", "separate", held.ref, "--json").json["state"] == "published"
    desk.send({"more": "Book now"}, dearer | {"more": "Book now"})
    assert desk.changes() == ["new by file"] * 2
    assert len(versions(desk.site, "published")) == 2

    desk.send({"price": "P38,800/pax"})
    api, unsure = caller(desk.site, "admin"), desk.only("needs_review").record
    assert len(api.get(f"/api/review/records/{unsure.pk}").json()["resembles"]) == 2
    answer = decide(api, f"/api/review/records/{unsure.pk}/identify", same_as=held.pk).json()
    assert (answer["id"], answer["state"]) == (held.pk, "published")
    assert desk.changes() == ["price_down by file"]
    assert line.call("review", "same", held.ref, "r_1").status != 0


def test_news_outlives_a_reissue_that_changes_something_else(desk):
    desk.send()
    desk.tell("sold_out", row=1)
    desk.tell("reprice", price="33000")
    desk.changes()
    desk.send({"dates": ANOTHER_DATE})
    assert desk.changes() == ["dates_added by file"]
    assert desk.dates("price") == ["33000", "35000", "33000", "33000"]
    desk.send({"price": "P35,800/pax", "dates": ANOTHER_DATE})
    assert desk.held_for() == ["source_changed"]
    act(desk.client, desk.only("needs_review"), "approve")
    assert desk.dates("price") == ["35800", "37800", "35800", "35800"]
    assert desk.dates("sold_out") == [False, True, False, False]


def test_one_cheap_date_does_not_make_a_later_one_cheap(desk):
    desk.send()
    desk.tell("reprice", row=2, price="30000")
    desk.send({"dates": ANOTHER_DATE})
    assert desk.dates("price") == ["34800", "36800", "30000", "34800"]
    desk.send({"price": "P35,800/pax", "dates": ANOTHER_DATE})
    act(desk.client, desk.only("needs_review"), "approve")
    assert desk.dates("price") == ["35800", "37800", "35800", "35800"]


def test_a_tour_expires_when_its_last_day_ends_at_the_office(desk):
    from tallyport.app.actions.ageing import age_records
    from tallyport.app.store.models import Office

    desk.send()
    send(desk.site, flyer(year="2020"), pack="tours")
    with undone_afterwards():
        Office.objects.all().delete()
        Office.objects.create(calendar={"zone": "Asia/Manila"})
        age_records(at(datetime(2045, 11, 2, 15, 59, tzinfo=UTC)))
        assert desk.changes() == ["new by file"]
        for _ in range(2):
            age_records(at(datetime(2045, 11, 2, 16, tzinfo=UTC)))
        assert desk.changes() == ["expired by time"]
        assert not versions(desk.site, "published")


def test_an_undated_tour_is_reconfirmed_by_a_person_or_by_a_reissue(desk):
    from django.db.models import F

    line, records = desk.site.line, desk.site.partner.records

    def is_asked_after(days):
        earlier = timedelta(days=days)
        records.update(
            confirmed_at=F("confirmed_at") - earlier, confirm_by=F("confirm_by") - earlier
        )
        return "Still on offer" in desk.client.get("/review/").text

    desk.send({"dates": ""})
    assert (is_asked_after(59), is_asked_after(2)) == (False, True)
    act(desk.client, desk.only("published"), "approve", changes={"subtitle": "Seoul"})
    assert (
        len(line.call("review", "list", "--partner", line.partner, "--json").json["to_confirm"])
        == 1
    )
    act(desk.client, desk.only("published"), "reconfirm", what="confirm")
    assert (is_asked_after(0), is_asked_after(61)) == (False, True)
    desk.send({"dates": "", "more": "Book now"})
    assert not is_asked_after(10)
    setting = ("--partner", line.partner, "--pack", "tours", "--set", "reconfirm_days=7")
    assert line.call("settings", *setting).status == 0
    assert is_asked_after(0)
    act(desk.client, desk.only("published"), "reconfirm", what="withdraw")
    assert (is_asked_after(0), desk.changes()[-1]) == (False, "withdrawn by news")


@pytest.mark.parametrize(("origin", "tours"), [("s_1 korea.pdf", 1), ("sent by Ana", 2)])
def test_only_a_file_replaced_in_its_source_may_replace_every_date(
    desk, monkeypatch, origin, tours
):
    from tallyport.app.actions.gather import gather_stream

    monkeypatch.setattr(
        "tallyport.app.actions.upload.gather_stream",
        lambda stream, *_, **__: gather_stream(stream, "korea.pdf", origin=origin),
    )
    desk.send()
    desk.send({"dates": "TRAVEL DATES\nDEC 05-09"})
    assert len(versions(desk.site, "published")) == desk.site.partner.records.count() == tours


def test_any_pack_has_new_and_withdrawn(desk):
    send(desk.site, "Item: Lamp\nPrice: 120")
    send(desk.site, "Item: Lamp\nPrice: 900")
    act(desk.client, desk.only("published"), "reject")
    assert desk.changes() == ["new by file", "withdrawn by correction"]
