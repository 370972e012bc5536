from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.web.cards import MONDAY, change, new_card, tape


@pytest.fixture
def wind(site, monkeypatch):
    """Sets the clock, and lets the schedule look at it."""
    from django.conf import settings
    from django.utils import timezone

    from tallyport.app.actions.schedule import tick

    monkeypatch.setattr(settings, "SESSION_COOKIE_AGE", 10**8)

    def to(**later):
        monkeypatch.setattr(timezone, "now", lambda: MONDAY + timedelta(**later))
        tick()
        tick()

    to(hours=0)
    return to


def test_a_card_goes_at_risk_and_then_late_and_its_owner_is_told_once_of_each(site, wind, visit):
    owner = site.person("data_team")
    new_card(site, title="March", owner=owner)
    page = visit(owner)
    for later, shown in (
        ({"hours": 7}, "in "),
        ({"days": 1, "hours": 5}, "At risk"),
        ({"days": 2}, "Late"),
    ):
        wind(**later)
        page.goto("/?pack=receivables")
        expect(page.get_by_role("link", name="March")).to_contain_text(shown)
    page.get_by_label("Notices").click()
    expect(page.locator("tbody .badge")).to_have_text(["Late", "At risk"])


def test_a_partners_own_budget_and_public_holidays_set_the_deadline(site, wind):
    from tallyport.app.store.models import Workflow

    site.partner.calendar = {"country": "BR", "zone": "America/Sao_Paulo"}
    site.partner.save()
    phases = [{"name": "prepare", "hours": 9}]
    Workflow.objects.create(pack="receivables", partner=site.partner, phases=phases)
    card = new_card(site, at=MONDAY.replace(month=4, day=18))
    wind(hours=0)
    card.refresh_from_db()
    # Monday the 21st is Tiradentes, and ten o'clock there is 13:00 UTC.
    assert card.due_at == MONDAY.replace(month=4, day=22, hour=13)


def test_a_delivery_that_never_came_gets_one_late_card_and_its_file_lands_there(site, wind):
    from tallyport.app.store.models import Expectation

    owed = {"partner": site.partner, "pack": "receivables", "day": 5}
    expectation = Expectation.objects.create(**owed, checked_until=date(2031, 3, 1))
    wind(days=2)
    assert not site.partner.deliveries.exists()
    wind(days=3)
    card = site.partner.deliveries.get()
    assert (card.state, card.standing) == ("expected", "late")
    sent = {"partner": site.partner.pk, "pack": "receivables", "files": [tape()]}
    assert site.client("analyst").post("/upload/", sent).url == f"/cards/{card.pk}/"
    wind(days=29)
    new_card(site)
    wind(days=40)
    expectation.delete()
    assert not site.partner.deliveries.filter(state="expected").exists()


def test_the_overview_counts_working_hours_without_the_waits(site, wind):
    client, quick, slow = site.client("analyst"), new_card(site), new_card(site)
    new_card(site, owner=client.user)
    wind(hours=2)
    change(client, quick, "wait")
    wind(days=7)
    change(client, quick, "resume")
    wind(days=7, hours=2)
    for card in (quick, slow):
        change(client, card, "move", column="@done", seen_in="prepare")
    from tallyport.app.reports.overview import overview
    from tallyport.app.store.workflows import Workflows

    wind(days=8)
    phases, now = Workflows().of(quick), MONDAY + timedelta(8)
    found = overview(site.partner.deliveries.all(), phases=phases, since=MONDAY, now=now)
    assert (found.finished.lead_hours, found.finished.on_time) == ((4 + 42) / 2, 0.5)
    assert +found.workload[client.user.name] == {"late": 1}
    shown = client.get("/overview/?pack=receivables").content.decode()
    assert "23.0 h" in shown and "Open cards: 1" in shown


def test_a_new_owner_does_not_move_a_deadline_that_has_passed(site, wind):
    client, card = site.client("analyst"), new_card(site)
    wind(days=4)
    change(client, card, "assign", id=client.user.pk)
    assert (card.due_at, card.standing) == (MONDAY + timedelta(days=1, hours=8), "late")
