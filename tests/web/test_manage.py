import json
from datetime import UTC, date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from tests.web.managing import fill, form_with, toasts, undone_afterwards

PHASES = "/manage/phases/receivables/"
FRIDAY = datetime(2026, 4, 17, 12, tzinfo=UTC)


@pytest.fixture
def admin(site, store):
    with undone_afterwards():
        store.Office.objects.all().delete()
        store.Workflow.objects.all().delete()
        yield site.client(site.person("admin", everywhere=True))


@pytest.fixture
def store(site):
    from tallyport.app.store import models

    return models


def card_in(site, *columns):
    """It enters the first at noon on FRIDAY, and each further one two hours later."""
    from tallyport.adapters.pack_loader import PackSource
    from tallyport.app.actions.cards import create_card, move_card
    from tallyport.app.store.transitions import Work

    now = FRIDAY
    work = Work("tester", clock=lambda: now)
    pack = PackSource("receivables")
    card = create_card(partner=site.partner, pack=pack, column=columns[0], work=work)
    for column in columns[1:]:
        now = now.replace(hour=now.hour + 2)
        move_card(card, column, seen_in=card.phase, work=work)
    return timed(card)


def timed(card):
    from tallyport.app.actions.clocks import refresh_clocks

    refresh_clocks()
    card.refresh_from_db()
    return card


def phase_names(store):
    return [p["name"] for p in store.Workflow.objects.get(pack="receivables", partner=None).phases]


def press(client, **button):
    return client.post(PHASES, form_with(client.get(PHASES), "new") | button)


def test_a_user_is_added_in_lower_case_with_limits_and_no_password(site, admin, store):
    limits = {"limited": "on", "partners": [site.partner.pk]}
    sent = {"username": "New.Analyst", "name": "New Analyst", "role": "analyst", **limits}
    admin.post("/manage/users/new/", sent)
    user = store.User.objects.get(username="new.analyst")
    assert (user.role, user.partner_ids) == ("analyst", [site.partner.pk])
    assert not user.has_usable_password()
    assert "already has this user name" in admin.post("/manage/users/new/", sent).text
    assert "no spaces" in admin.post("/manage/users/new/", sent | {"username": "a b"}).text
    nobody = sent | {"username": "other", "partners": []}
    assert "at least one partner" in admin.post("/manage/users/new/", nobody).text

    fill(admin, f"/manage/users/{user.pk}/", role="admin")
    user.refresh_from_db()
    assert (user.role, user.partner_ids) == ("admin", None)


def test_the_last_admin_stays_one(site, admin, store):
    store.User.objects.filter(role="admin").exclude(pk=admin.user.pk).update(disabled_at=FRIDAY)
    own = f"/manage/users/{admin.user.pk}/"
    assert "only admin" in toasts(admin.post(f"{own}disable/"))[0]
    fill(admin, own, role="analyst")
    assert store.User.objects.get(role="admin", disabled_at=None) == admin.user

    other = site.person("admin", everywhere=True)
    assert fill(admin, own, role="analyst").url == "/"
    assert store.User.objects.get(role="admin", disabled_at=None) == other


def test_a_stale_form_does_not_undo_a_change(site, admin):
    user = site.person("data_team")
    path = f"/manage/users/{user.pk}/"
    stale = form_with(admin.get(path), "name")
    fill(admin, path, role="leadership")
    assert "Someone else" in toasts(admin.post(path, stale | {"name": "Renamed"}))[-1]
    user.refresh_from_db()
    assert (user.role, user.name) == ("leadership", stale["name"])


def test_enabling_brings_back_no_link_or_token(site, admin):
    person = site.client("analyst")
    person.post("/account/tokens/", {"name": "script"})
    path = f"/manage/users/{person.user.pk}/"
    link = admin.post(f"{path}link/").context["secret"]
    assert site.client().get(link).status_code == 200
    admin.post(f"{path}disable/")
    assert person.get("/account/").status_code == 302
    admin.post(f"{path}enable/")
    assert site.client().get(link).status_code == 404
    assert site.client(person.user).get("/account/tokens/").text.count("script</b>") == 0


def test_a_token_is_shown_once_and_revoked_only_by_its_owner(site, admin, store):
    from tallyport.app.store.secrets import recognise

    owner = site.client("leadership")
    made = owner.post("/account/tokens/", {"name": "Dashboard"})
    secret, now = made.context["secret"], datetime(2100, 1, 1, tzinfo=UTC)
    later = owner.get("/account/tokens/").text
    assert secret in made.text and secret not in later and "Dashboard" in later
    token = recognise(store.ApiToken, secret, now=now)
    assert token.user == owner.user
    assert admin.post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    owner.post(f"/account/tokens/{token.pk}/revoke/")
    assert recognise(store.ApiToken, secret, now=now) is None


def test_a_partner_keeps_its_slug_and_shares_no_name(admin, store):
    path = fill(admin, "/manage/partners/new/", name="São Exemplo S.A.", country="BR").url
    assert "already a partner" in fill(admin, "/manage/partners/new/", name="sao exemplo s a").text
    fill(admin, path, name="Renamed")
    fill(admin, "/manage/partners/new/", name="São Exemplo S.A.")
    rows = store.Partner.objects.filter(slug__startswith="sao-exemplo").order_by("id")
    assert list(rows.values_list("slug", "name", "country")) == [
        ("sao-exemplo-s-a", "Renamed", "BR"),
        ("sao-exemplo-s-a-2", "São Exemplo S.A.", ""),
    ]


def test_calendars_and_budgets_move_a_deadline(site, admin):
    card = card_in(site, "deliver")
    assert card.due_at == datetime(2026, 4, 20, 12, tzinfo=UTC)

    # Nine in the morning there. Monday is taken off, and Tuesday is Tiradentes.
    brazil = {"zone": "America/Sao_Paulo", "country": "BR", "subdivision": "SP"}
    fill(admin, "/manage/office/", closes="13:00", days_off="2026-04-20", **brazil)
    assert timed(card).due_at == datetime(2026, 4, 22, 16, tzinfo=UTC)

    path = f"/manage/partners/{site.partner.pk}/"
    fill(admin, path, closes="15:00", own="on")
    site.partner.refresh_from_db()
    assert site.partner.calendar == {"opens": "09:00:00", "closes": "15:00:00"}
    assert timed(card).due_at == datetime(2026, 4, 22, 14, tzinfo=UTC)

    fill(admin, f"{path}receivables/", hours_deliver="1.5")
    assert timed(card).due_at == datetime(2026, 4, 17, 13, 30, tzinfo=UTC)
    fill(admin, f"{path}receivables/", hours_deliver="")
    fill(admin, PHASES, hours_2="3")
    assert timed(card).due_at == datetime(2026, 4, 17, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"closes": "08:00"}, "closes"),
        ({"weekdays": []}, "weekdays"),
        ({"days_off": "24/12"}, "days_off"),
        ({"zone": "Mars/Olympus"}, "zone"),
        ({"country": "PT", "subdivision": "SP"}, "subdivision"),
    ],
)
def test_an_impossible_calendar_is_not_stored(admin, changes, field):
    assert list(fill(admin, "/manage/office/", **changes).context["form"].errors) == [field]


def test_a_delivery_is_expected_from_today_on(site, admin, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: FRIDAY)
    path = f"/manage/partners/{site.partner.pk}/receivables/"
    fill(admin, path, day="10")
    stored = site.partner.expectations.values_list("pack", "day", "checked_until")
    assert list(stored.all()) == [("receivables", 10, date(2026, 4, 17))]
    fill(admin, path, day="")
    assert not stored.all()


def test_thresholds_are_checked_and_only_own_values_are_kept(site, admin):
    path = f"/manage/partners/{site.partner.pk}/receivables/"
    assert "the usual value: 90" in fill(admin, path, value_npl_days="many").text
    fill(admin, path, value_npl_days="60")
    site.partner.refresh_from_db()
    assert site.partner.settings == {"receivables": {"npl_days": "60"}}


def test_a_layout_is_imported_downloaded_and_forgotten(site, admin):
    from tallyport.app.store.layouts import usable_layouts

    path = f"/manage/partners/{site.partner.pk}/receivables/"
    layout = {"columns": ["Obra"], "fields": {"project": "Obra"}}
    for content, said in (("[1]", "not a layout"), (json.dumps(layout), "Imported")):
        file = SimpleUploadedFile("layout.json", content.encode())
        assert said in toasts(admin.post(f"{path}layouts/", {"layout": file}))[-1]
    own = f"/manage/layouts/{site.partner.layouts.get().pk}/"
    assert admin.get(own).json()["fields"] == layout["fields"]
    admin.post(f"{own}forget/")
    assert usable_layouts(site.partner.pk, "receivables") == []
    assert "Forgotten" in admin.get(path).text


def test_a_renamed_phase_keeps_its_cards_clocks_and_partner_budgets(site, admin, store):
    fill(admin, PHASES, new="Audit")
    fill(admin, PHASES, new="Invoice")
    fill(admin, f"/manage/partners/{site.partner.pk}/receivables/", hours_Invoice="3")
    card = card_in(site, "Invoice", "Audit", "Invoice")
    assert (card.spent, card.due_at) == ({"Invoice": 2, "Audit": 2}, FRIDAY.replace(hour=17))

    fill(admin, PHASES, name_3="Invoice", name_4="Billing")
    assert timed(card).phase == "Billing"
    assert (card.spent, card.due_at) == ({"Billing": 2, "Invoice": 2}, FRIDAY.replace(hour=17))


def test_only_empty_phases_after_publishing_move_or_go(site, admin, store):
    fill(admin, PHASES, new="Audit")
    card_in(site, "Audit")
    assert "cards in it" in press(admin, remove=3).text
    assert "before publishing" in press(admin, remove=0).text
    assert "before publishing" in press(admin, earlier=1).text
    for name in ("Report", "@done"):
        assert "already has a column" in fill(admin, PHASES, new=name).text
    press(admin, earlier=3, name_1="Renamed", new="Spare")
    assert phase_names(store) == ["prepare", "report", "Audit", "deliver", "Spare"]
    press(admin, remove=4)
    assert phase_names(store) == ["prepare", "report", "Audit", "deliver"]


def test_a_phase_gives_its_owner_and_checklist(site, admin):
    usual, own = site.person("analyst", everywhere=True), site.person("analyst")
    fill(admin, PHASES, user_1=usual.pk, user_2=usual.pk, checklist_1="Read\r\n\r\nSign\r\nRead")
    fill(admin, f"/manage/partners/{site.partner.pk}/receivables/", user_deliver=own.pk)
    card = card_in(site, "report")
    assert (card.owner, [task.text for task in card.tasks.all()]) == (usual, ["Read", "Sign"])
    assert card_in(site, "deliver").owner == own


def test_an_upload_link_takes_files_and_tells_nothing(site, admin, store):
    made = admin.post(f"/manage/partners/{site.partner.pk}/receivables/links/")
    link, sender = made.context["secret"], site.client()

    def send(content):
        return sender.post(link, {"files": SimpleUploadedFile("t.csv", content)}, follow=True)

    first, again = send(b"a,b\n1,2\n"), send(b"a,b\n1,2\n")
    assert "Thank you" in first.text and site.partner.slug not in first.text
    assert first.text.partition("<main")[2] == again.text.partition("<main")[2]
    assert "t.csv is empty" in send(b"").text
    admin.post(f"/manage/links/{site.partner.upload_links.get().pk}/revoke/")
    assert (sender.get(link).status_code, send(b"c,d\n").status_code) == (404, 404)
    file = store.File.objects.get(delivery__partner=site.partner)
    assert (file.name, file.delivery.pack) == ("t.csv", "receivables")


def test_an_admin_gives_a_partner_a_link_and_the_partner_sends_a_file(site, visit, notice):
    page = visit(
        site.person("admin", everywhere=True), permissions=["clipboard-read", "clipboard-write"]
    )
    page.goto(f"/manage/partners/{site.partner.pk}/notices/")
    page.get_by_role("button", name="Make a link").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()

    phone = visit(viewport={"width": 390, "height": 800})
    phone.goto(page.evaluate("navigator.clipboard.readText()"))
    phone.get_by_label("Choose files").set_input_files(notice("offer.pdf", "An offer"))
    expect(phone.get_by_text("offer.pdf")).to_be_visible()
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_text("Thank you")).to_be_visible()
    assert site.partner.deliveries.get().files.get().name == "offer.pdf"

    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(0)
    assert phone.reload().status == 404


def test_a_partner_that_is_being_erased_is_marked_in_the_list_and_on_its_pages(site, admin, store):
    partner = store.Partner.objects.create(slug="0-leaving")
    page, erase = f"/manage/partners/{partner.pk}/", f"/manage/erasures/{partner.pk}/"
    form = form_with(admin.get(page), "confirm")

    admin.post(erase, form | {"confirm": "0-leave"})
    assert "Being erased" not in admin.get("/manage/partners/").text
    admin.post(erase, form | {"confirm": "0-leaving"})

    assert admin.get("/manage/partners/").text.count("Being erased") == 1
    assert f'href="{page}#erase"' in admin.get(f"{page}sources/").text
