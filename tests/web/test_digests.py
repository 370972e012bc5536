import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from tests.servers.smtp import smtp_server
from tests.web.managing import fill, toasts, undone_afterwards
from tests.web.mornings import at, draft, publish

MORNING = datetime(2044, 3, 7, 7, tzinfo=UTC)
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
ANA, BEN = "ana@example.org", "ben@example.org"


@pytest.fixture(scope="module")
def server():
    with smtp_server() as running:
        yield running


@pytest.fixture
def smtp(server, monkeypatch):
    server.reset()
    for name, value in (server.environment | {"TALLYPORT_URL": "https://desk.example.org"}).items():
        monkeypatch.setenv(name, value)
    return server


@pytest.fixture
def office(site):
    from tallyport.app.store.models import Alert, Digest, Office, User

    with undone_afterwards():
        for model in (Alert, Digest, Office):
            model.objects.all().delete()
        User.objects.update(email="")
        yield site


def team(site, *members, **facts):
    from tallyport.app.store.models import Team

    facts = {"name": "Sales", "partner_ids": [site.partner.pk], **facts}
    ids = [member.pk for member in members]
    return Team.objects.create(member_ids=ids, created_at=MORNING - DAY, **facts)


def run(now=MORNING, **options):
    from tallyport.app.actions.digests import send_digests

    send_digests(at(now), **options)


def alert():
    from tallyport.app.store.models import Alert

    return Alert.objects.filter(about="digest_mail", cleared_at=None).first()


def test_with_no_set_up_the_admins_and_the_data_team_get_one_mail_a_day(office, smtp):
    for role in ("admin", "data_team", "analyst"):
        office.person(role, email=f"{role}@example.org", everywhere=True)
    publish(office)
    run(MORNING - 5 * 60 * MINUTE, now_anyway=True)
    run(MORNING, now_anyway=True)
    run(MORNING + MINUTE)
    assert sorted(mail.recipients for mail in smtp.mails) == [
        ["admin@example.org"],
        ["data_team@example.org"],
    ]


def test_it_tells_changes_corrections_review_cards_failures_and_posts(office, smtp):
    from tallyport.app.actions.review import approve
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.alerts import raise_alert
    from tallyport.app.store.packs import known_pack

    team(office, ana := office.person("data_team", email=ANA))
    publish(office)
    misread = publish(office, price="P33,800/pax")
    approve(
        misread, changes={"price_from": Decimal(33000)}, waivers={}, reason="", work=at(MORNING)
    )
    publish(office, title="DOUBTFUL OSAKA", label="", price="12,000")
    empty = [("blank.pdf", io.BytesIO())]
    upload(empty, partner=office.partner, pack=known_pack("tours"), work=at(MORNING - DAY))
    said = {"title": "Portal", "message": "It is down.", "path": ""}
    raise_alert("portal", **said, partner_id=office.partner.pk, now=MORNING)
    draft()
    run(now_anyway=True)

    (mail,) = smtp.mails
    parts = dict(zip(*[iter(re.split(r"\n([A-Z ]+) \(\d+\)\n", mail.text)[1:])] * 2, strict=True))
    assert "PHP 34,800 → 33,800" in parts["CHANGES"]
    assert "AUTUMN IN KOREA" in parts["CORRECTIONS"] and "33,000" not in parts["CHANGES"]
    assert "DOUBTFUL OSAKA" in parts["RECORDS WAITING FOR REVIEW"]
    assert "[Late]" in parts["CARDS AT RISK OR LATE"]
    assert "It is down." in parts["NOT WORKING"]
    assert "blank.pdf" in parts["FILES THAT COULD NOT BE READ"]
    assert "[New tour] AUTUMN IN KOREA" in parts["POSTS WAITING FOR APPROVAL"]
    assert mail.subject.startswith("Sales, 7 Mar 2044: 1 alert, 1 unread file, 2 changes, 1 corr")
    reader = office.client(ana)
    paths = {link.removeprefix("https://desk.example.org") for link in links(mail)}
    assert len(paths) > 5 and {reader.get(path).status_code for path in paths} == {200}


def links(mail):
    found = re.findall(r'href="([^"]+)"', mail.html)
    assert all(link.startswith("https://desk.example.org/") for link in found)
    return found


def test_each_digest_goes_on_where_the_last_one_ended(office, smtp):
    team(office, addresses=[ANA])
    publish(office)
    run()
    publish(office, price="P33,800/pax")
    run(MORNING + MINUTE)
    run(MORNING + 3 * DAY)
    run(MORNING + 4 * DAY)
    told = [("[New]" in mail.text, "33,800" in mail.text) for mail in smtp.mails]
    assert told == [(True, False), (False, True), (False, False)]
    assert "Nothing to report" in smtp.mails[-1].subject


def test_it_keeps_the_offices_hour_and_waits_for_the_night_but_not_for_ever(office, smtp):
    from tallyport.app.store.models import Office

    Office.objects.create(calendar={"zone": "Asia/Manila"})
    team(office, addresses=[ANA], hour=23)
    hour = MORNING.replace(hour=15)
    run(hour - MINUTE)
    source = office.partner.sources.create(kind="folder", pack="tours", settings={}, due_at=hour)
    run(hour)
    run(hour + 119 * MINUTE)
    assert smtp.mails == []
    run(hour + 120 * MINUTE)
    assert "7 Mar 2044" in smtp.mails[0].subject

    run(hour + DAY)
    assert len(smtp.mails) == 1
    source.failures = 1
    source.save()
    run(hour + DAY + MINUTE)
    assert len(smtp.mails) == 2


def test_nobody_is_told_more_than_their_account_allows(office, smtp):
    from tallyport.app.store.alerts import raise_alert

    people = {
        "reviewer": office.person("data_team", everywhere=True),
        "analyst": office.person("analyst"),
        "elsewhere": office.person("data_team", partner_ids=[0]),
        "typed": office.person("data_team", partner_ids=[0]),
        "gone": office.person("admin", disabled_at=MORNING),
    }
    for name, person in people.items():
        person.email = f"{name.title()}@example.org"
        person.save()
    typed = ["typed@example.org", "gone@example.org", "outsider@example.org"]
    team(office, *list(people.values())[:3], addresses=typed)
    publish(office)
    publish(office, title="DOUBTFUL OSAKA", label="", price="12,000")
    raise_alert("o_1", title="The blog", message="It is down.", path="", now=MORNING)
    draft()
    run()

    def told(text):
        return {word for word in ("KOREA", "OSAKA", "to approve", "blog") if word in text}

    mailed = {m.recipients[0].split("@")[0]: told(m.subject + m.text + m.html) for m in smtp.mails}
    assert mailed == {
        "reviewer": {"KOREA", "OSAKA", "to approve", "blog"},
        "analyst": {"KOREA"},
        "outsider": {"KOREA"},
        "elsewhere": set(),
        "typed": set(),
    }
    path = links(smtp.mails[0])[-1].removeprefix("https://desk.example.org")
    for name in ("reviewer", "analyst", "elsewhere", "typed"):
        client = office.client(people[name])
        assert told(client.get(path).text + client.get("/digests/").text) == mailed[name]
    assert office.client("data_team").get(path).status_code == 404


def test_long_lists_are_cut_and_a_flyers_words_stay_text(office, smtp):
    from tallyport.app.store.models import Change, Version

    team(office, addresses=[ANA], language="pt-br", name="Vendas <i>\r\nBcc: x@example.org")
    version = publish(office)
    title = "<b>KOREA</b> & {{ site }}\nBcc: x@example.org"
    Version.objects.filter(pk=version.pk).update(data=version.data | {"title": title})
    again = {"record": version.record, "version": version, "kind": "new", "at": MORNING}
    Change.objects.bulk_create(Change(**again) for _ in range(24))
    run()
    (mail,) = smtp.mails
    assert mail.recipients == [ANA] and mail.message["Bcc"] is None
    assert "25 mudanças" in mail.subject
    assert mail.text.count("<b>KOREA</b> & {{ site }} Bcc:") == 10
    assert "E mais 15: https://desk.example.org/changes/" in mail.text
    assert "<b>" not in mail.html and "<i>" not in mail.html


def test_a_refused_address_neither_stops_nor_repeats_the_others(office, smtp):
    team(office, addresses=["absent@example.org", ANA, BEN])
    smtp.refusals = {"absent@example.org": "550 No such user", ANA: "451 Try later"}
    run()
    assert [mail.recipients for mail in smtp.mails] == [[BEN]]
    smtp.refusals = {}
    run(MORNING + MINUTE / 2)
    assert len(smtp.mails) == 1
    run(MORNING + MINUTE)
    run(MORNING + 600 * MINUTE)
    assert [mail.recipients for mail in smtp.mails] == [[BEN], [ANA]]
    assert "550 No such user" in alert().message


def test_a_server_that_fails_is_retried_ever_more_slowly_under_an_alert(office, smtp):
    from tallyport.app.store.models import DigestMail

    team(office, addresses=[ANA, BEN])
    smtp.hangs_up = "before"
    for minutes in range(8):
        run(MORNING + minutes * MINUTE)
    assert [mail.attempts for mail in DigestMail.objects.all()] == [4, 4]
    assert "hung up" in alert().message
    smtp.hangs_up = ""
    run(MORNING + 15 * MINUTE)
    assert len(smtp.mails) == 2 and alert() is None


@pytest.mark.parametrize("mishap", ["crash", "hang-up"])
def test_a_mail_that_may_have_arrived_is_repeated_only_if_an_admin_asks(office, smtp, mishap):
    from tallyport.app import mail

    hand_over = mail._hand_over

    def hand_over_and_die(server):
        hand_over(server)
        raise SystemExit

    team(office, addresses=[ANA])
    with pytest.MonkeyPatch.context() as patch, suppress(SystemExit):
        if mishap == "crash":
            patch.setattr(mail, "_hand_over", hand_over_and_die)
        else:
            smtp.hangs_up = "after"
        run()
    smtp.hangs_up = ""
    run()
    assert len(smtp.mails) == 1 and "confirmed" in alert().message

    admin = office.client(office.person("admin", everywhere=True))
    page = admin.get(alert().path)
    assert "May have arrived" in page.text
    admin.post(f"/manage/digests/again/{page.context['digest'].pk}/")
    run(MORNING + 61 * MINUTE)
    first, second = (one.message["Message-ID"] for one in smtp.mails)
    assert first == second and alert() is None


def test_a_digest_that_a_crash_lost_is_owned_up_to_even_a_day_later(office, smtp):
    from tallyport.app import mail

    def die(server):
        server.close()
        raise SystemExit

    team(office, addresses=[ANA])
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(mail, "_hand_over", die)
        run()
    run(MORNING + DAY)
    assert len(smtp.mails) == 1 and "stopped before" in alert().message
    run(MORNING + 2 * DAY)
    assert len(smtp.mails) == 2 and alert() is None


def test_jobs_that_run_at_once_send_it_once(site, smtp):
    from django.db import connection

    from tallyport.app.store.models import Digest

    def job(_):
        start.wait()
        run(now_anyway=True)
        connection.close()

    start, sales = threading.Barrier(3), team(site, addresses=[ANA, BEN])
    try:
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(job, range(3)))
    finally:
        Digest.objects.filter(team_number=sales.pk).delete()
        sales.delete()
    assert sorted(mail.recipients for mail in smtp.mails) == [[ANA], [BEN]]


def test_with_no_mail_server_it_is_kept_and_shown(office, monkeypatch):
    monkeypatch.delenv("TALLYPORT_SMTP_URL", raising=False)
    reader = office.client(office.person("analyst", email=ANA, language="pt-br"))
    assert "Ainda não há resumos" in reader.get("/digests/").text
    publish(office)
    run(now_anyway=True)
    ((digest, _, gist),) = reader.get("/digests/").context["rows"]
    page = reader.get(f"/digests/{digest.pk}/").text
    assert "1 mudança" in gist and "AUTUMN IN KOREA" in page and "style=" not in page
    assert not digest.mails.exists() and alert() is None


def test_an_admin_sets_up_a_team_and_gets_a_test(office, smtp):
    from tallyport.app.store.models import Digest, Team

    admin, new = office.client(office.person("admin", everywhere=True)), "/manage/digests/new/"
    publish(office)
    assert "at least one member" in fill(admin, new, name="Credit").text
    assert "“ana@” is not an email" in fill(admin, new, name="Credit", addresses="ana@").text
    fill(
        admin, new, name="Credit", addresses="Ana@example.org, ben@example.org", packs="receivables"
    )
    credit = Team.objects.get()
    assert (credit.addresses, credit.packs, credit.hour) == ([ANA, BEN], ["receivables"], 7)

    test = f"/manage/digests/{credit.pk}/test/"
    assert "Add your email address" in toasts(admin.post(test))[-1]
    fill(admin, "/account/", email="boss@example.org")
    admin.post(test)
    (mail,) = smtp.mails
    assert mail.recipients == ["boss@example.org"] and mail.subject.startswith("[Test] Credit")
    assert "/tours/" not in mail.text and not Digest.objects.exists()
    fill(admin, f"/manage/digests/{credit.pk}/", packs=["receivables", "tours"])
    admin.post(test)
    assert "/tours/" in smtp.mails[1].text
    admin.post(f"/manage/digests/{credit.pk}/remove/")
    assert "The whole office" in admin.get("/manage/digests/").text
