import pytest
from playwright.sync_api import expect

from tests.web.cards import PARTIAL, change, new_card, tape

pytestmark = pytest.mark.thorough


def send(client, card, file):
    return client.post(f"/cards/{card.pk}/files/", {"files": [file]}, **PARTIAL)


def columns(client, query=""):
    shown = client.get(f"/?pack=receivables&{query}", **PARTIAL).content.decode()
    parts = shown.split('data-column="')[1:]
    return {
        part.partition('"')[0]: [card.partition("<")[0] for card in part.split("<strong>")[1:]]
        for part in parts
    }


def test_dropping_a_file_on_a_card_advances_it_to_the_next_team(site, visit):
    from tallyport.app.store.models import Workflow

    clerk, analyst = site.person("data_team"), site.person("analyst")
    phases = [{"name": "report", "user": analyst.pk, "checklist": ["Read the ageing"]}]
    Workflow.objects.create(pack="receivables", partner=site.partner, phases=phases)
    card, page = new_card(site, "@expected", title="March", owner=clerk), visit(clerk)
    page.goto("/?pack=receivables")
    files = page.evaluate_handle(
        "text => { const sent = new DataTransfer(); sent.items.add(new File([text], 'm.csv'));"
        " return sent; }",
        tape().read().decode(),
    )
    with site.worker():
        page.get_by_text("March").dispatch_event("drop", {"dataTransfer": files})
        arrived = page.get_by_role("region", name="Report").get_by_text("March")
        expect(arrived).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="March").drag_to(page.locator('[data-column="deliver"]'))
    page.get_by_role("region", name="Deliver").get_by_text("March").click()
    page.get_by_label("Read the ageing").check()
    expect(page.get_by_role("dialog").get_by_text("1/1")).to_be_visible()
    card.refresh_from_db()
    assert (card.phase, card.owner) == ("deliver", analyst)
    assert [notice.kind for notice in analyst.notices.all()] == ["assigned"]


def test_a_held_card_stays_put_and_a_resend_ends_its_wait(site):
    client, card = site.client("data_team"), new_card(site)
    send(client, card, tape(total="900.50"))
    site.settle()
    assert change(client, card, "move", column="report", seen_in="prepare").status_code == 409
    assert change(client, card, "cancel").status_code == 409
    change(client, card, "wait", text="the missing rows")
    assert "The clock is paused" in client.get(f"/cards/{card.pk}/", **PARTIAL).content.decode()
    sent = {"partner": site.partner.pk, "pack": "receivables", "files": [tape()]}
    assert client.post("/upload/", sent).url == f"/cards/{card.pk}/"
    site.settle()
    card.refresh_from_db()
    assert (card.state, card.phase) == ("in_phase", "report")


def test_a_move_from_a_column_that_the_card_has_left_is_refused(site):
    one, other, card = site.client("analyst"), site.client("analyst"), new_card(site)
    for _ in range(2):
        assert change(one, card, "move", column="report", seen_in="prepare").status_code == 200
    assert change(other, card, "move", column="@done", seen_in="prepare").status_code == 409
    assert [event.phase for event in card.events.all()] == ["", "prepare", "report"]


def test_a_form_that_is_sent_twice_acts_once(site):
    client, card = site.client("analyst"), new_card(site)
    for _ in range(2):
        change(client, card, "comment", text="<b>Called</b> them", once="a1")
    shown = client.get(f"/cards/{card.pk}/", **PARTIAL).content.decode()
    assert shown.count("&lt;b&gt;Called&lt;/b&gt; them") == 1


def test_a_form_that_a_crash_cut_short_is_not_passed_off_as_done(site):
    from django.utils import timezone

    from tallyport.app.store.models import Submission

    person, card = site.person("analyst"), new_card(site)
    Submission.objects.create(key=f"{person.pk}:b2", at=timezone.now(), is_finished=False)
    answer = change(site.client(person), card, "comment", text="Called them", once="b2")
    assert (answer.status_code, "may not have been done" in answer.text) == (409, True)


def test_cards_keep_the_order_that_they_are_dragged_into(site):
    client = site.client("analyst")
    first, _, third = (new_card(site, title=title) for title in "abc")
    change(client, third, "move", column="prepare", seen_in="prepare", id=first.pk)
    assert columns(client)["prepare"] == ["a", "c", "b"]
    change(client, first, "move", column="prepare", seen_in="prepare", id=third.pk)
    assert columns(client)["prepare"] == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("query", "titles"), [("mine=1", ["a"]), ("owner=0", ["b"]), ("q=B.CS", ["b"])]
)
def test_filters(site, query, titles):
    client = site.client("data_team")
    new_card(site, title="a", owner=client.user)
    send(client, new_card(site, title="b"), tape("b.csv"))
    assert columns(client, query)["prepare"] == titles


def test_a_failed_file_is_an_alert_with_a_retry(site):
    from django.utils import timezone

    from tallyport.app.stages.progress import stop_file
    from tallyport.app.store.transitions import Work
    from tallyport.core.states import Event

    client, card = site.client("data_team"), new_card(site)
    send(client, card, tape())
    file, work = card.files.get(), Work("extract", clock=timezone.now)
    stop_file(file, Event.FAIL, code="reader_failed", message="It broke.", work=work)
    shown = client.get(f"/cards/{card.pk}/", **PARTIAL).content.decode()
    assert 'role="alert">It broke.' in shown and f"/files/{file.pk}/retry/" in shown
    for _ in range(2):
        assert client.post(f"/files/{file.pk}/retry/", **PARTIAL).status_code == 200
    assert file.events.filter(name="retry").count() == 1


def test_a_tape_as_it_was_sent_is_only_for_those_who_may_see_tax_ids(site):
    card = new_card(site)
    send(site.client("analyst"), card, tape())
    path = f"/files/{card.files.get().pk}/original"
    assert site.client("analyst").get(path).status_code == 403
    assert b"".join(site.client("data_team").get(path).streaming_content) == tape().read()


@pytest.mark.parametrize("path", ["/", "/cards/", "/overview/"])
def test_more_cards_take_no_more_queries(site, path):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    client, counts = site.client("analyst"), []
    for _ in range(2):
        for column in ("@expected", "prepare", "report", "@done") * 2:
            change(client, new_card(site, column, owner=client.user), "comment", text="Seen")
        client.get(f"{path}?pack=receivables")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"{path}?pack=receivables").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
