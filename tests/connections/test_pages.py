from tests.servers.portal import PASSWORD
from tests.web.managing import fill, form_with, toasts

SECRET = "correct-horse"


def test_every_kind_has_a_form_that_gives_no_credential_back(site, admin):
    from tallyport.adapters.destinations import DESTINATIONS
    from tallyport.adapters.sources import SOURCES

    new_source = f"/manage/partners/{site.partner.pk}/sources/new/"
    for kinds, path in ((SOURCES, new_source), (DESTINATIONS, "/manage/destinations/new/")):
        for kind in kinds.extras:
            secrets = {f"set_{name}": SECRET for name in kinds.settings(kind).secret_names()}
            answer = fill(admin, f"{path}?kind={kind}", name="Kept", save=1, **secrets)
            assert answer.context["form"].errors, kind
            assert 'value="Kept"' in answer.text
            assert SECRET not in answer.text
        assert admin.get(f"{path}?kind=ftp").status_code == 302


def test_a_mailbox_saved_again_as_shown_is_unchanged(site, admin):
    typed = {"set_host": "imap.example.com", "set_username": "ana", "set_password": SECRET}
    typed |= {"set_senders": "a@example.com, example.org", "pack": "notices", "save": 1}
    path = fill(admin, f"/manage/partners/{site.partner.pk}/sources/new/?kind=imap", **typed).url
    source = site.partner.sources.get()
    source.items.create(key="1", hashes=[], state="listed")
    assert (source.name, source.settings["senders"]) == (
        "Mailbox",
        ["a@example.com", "example.org"],
    )

    assert fill(admin, path, name="Sales", save=1).status_code == 302
    saved = site.partner.sources.get()
    assert (saved.name, saved.settings, saved.items.count()) == ("Sales", source.settings, 1)
    moved = fill(admin, path, set_port=1993, save=1)
    assert list(moved.context["form"].errors) == ["set_password"]


def test_a_stored_password_is_not_sent_to_a_new_address_even_by_a_test(admin, source, portal):
    admin.post("/manage/hosts/", {"host": portal.host})
    path = f"/manage/sources/{source.pk}/"
    moved = fill(admin, path, set_url=f"{portal.origin}/other", test=1)
    assert "The address has changed" in moved.text
    assert portal.requests == []

    portal.put("<b>bold.pdf", b"")
    portal.files = dict(reversed(portal.files.items()))
    tested = fill(admin, path, set_link_pattern="*.pdf", test=1)
    assert "It lists 8 files." in tested.text
    assert "<b>bold" not in tested.text
    assert PASSWORD not in tested.text
    source.refresh_from_db()
    assert source.settings["link_pattern"] == ""


def test_an_address_with_a_password_is_refused_and_not_shown_again(admin, source):
    address = f"https://ana:{SECRET}@portal.example/"
    for others in ({}, {"name": ""}):
        answer = fill(admin, f"/manage/sources/{source.pk}/", set_url=address, save=1, **others)
        assert (answer.status_code, SECRET in answer.text) == (200, False)
        assert others or "their own fields" in answer.text
    assert SECRET not in str(toasts(admin.post("/manage/hosts/", {"host": address})))


def test_a_credential_is_removed_and_a_stale_form_is_refused(admin, source):
    path = f"/manage/sources/{source.pk}/"
    stale = form_with(admin.get(path), "name")
    fill(admin, path, set_login="none", forget_password="on", save=1)
    assert "just changed" in toasts(admin.post(path, stale | {"save": 1}))[-1]
    source.refresh_from_db()
    assert (source.credentials, source.settings["login"]) == ("", "none")


def test_the_buttons_of_a_source(site, admin, source, portal):
    from tallyport.app.actions.fetch import fetch
    from tallyport.cli.person import person_at_work

    def press(**button):
        answer = admin.post(f"/manage/sources/{source.pk}/act/", button)
        source.refresh_from_db()
        return answer

    fetch(source, work=person_at_work())
    retry_at = source.due_at
    assert f"Allow {portal.host}" in admin.get(f"/manage/sources/{source.pk}/").text
    assert "private address" in admin.get("/manage/sources/").text
    press(allow=portal.host)
    assert source.due_at < retry_at

    press(pause="")
    assert "This source is paused" in toasts(press(fetch=""))[-1]
    press(resume="")
    resumed_at = source.due_at
    press(fetch="")
    assert (source.paused_at, source.due_at > resumed_at) == (None, True)

    item = source.items.create(key="korea.pdf", hashes=[], state="missing")
    type(source).objects.filter(pk=source.pk).update(missing=1)
    asked = admin.get(f"/manage/sources/{source.pk}/").text
    assert "withdraw what is missing?" in asked
    assert item.key in asked
    press(accept=2)
    assert source.items.get().state == "missing"
    press(accept=1)
    assert source.items.get().state == "left"

    admin.post(f"/manage/sources/{source.pk}/act/", {"remove": ""})
    assert not site.partner.sources.exists()
    assert not site.partner.alerts.filter(cleared_at=None).exists()


def test_each_preset_of_a_schedule_is_stored_and_shown_again(site, admin):
    from tallyport.app.actions.timetable import schedule_of

    path = f"/manage/partners/{site.partner.pk}/sources/"
    for chosen, cron in (
        ({"preset": "nightly", "at": "00:00"}, "0 0 * * *"),
        ({"preset": "nightly", "at": "02:30"}, "30 2 * * *"),
        ({"preset": "hourly"}, "0 * * * *"),
        ({"preset": "cron", "cron": "0 6 * * 1-5"}, "0 6 * * 1-5"),
    ):
        fill(admin, path, **chosen, zone="Asia/Manila")
        assert schedule_of(site.partner) == (cron, "Asia/Manila")
        assert form_with(admin.get(path), "preset")["preset"] == [chosen["preset"]]
    assert "is not a schedule" in fill(admin, path, cron="61 * * * *").text
    assert "is required" in fill(admin, path, cron="").text
    assert schedule_of(site.partner)[0] == "0 6 * * 1-5"
    preview = admin.get(f"{path}runs/", {"preset": "nightly", "at": "03:15", "zone": "UTC"})
    assert preview.text.count("03:15") == 3
    fill(admin, path, preset="usual")
    assert form_with(admin.get(path), "preset")["preset"] == ["usual"]
