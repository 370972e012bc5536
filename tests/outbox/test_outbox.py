import threading
from datetime import timedelta

import pytest

from tests.outbox.office import Agency, Receiver, alert, counts
from tests.servers.loopback import Answer

KOREA, JAPAN = "AUTUMN IN KOREA", "WINTER IN JAPAN"


def two_tours(agency):
    return agency.publish(), agency.publish(JAPAN, price="P51,000/pax")


def fail(receiver, status):
    receiver.reply = lambda _: Answer(status=status)


def test_a_new_destination_gets_what_is_on_sale_once(agency, receiver):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    agency.tell(two_tours(agency)[0], "withdraw")
    destination = agency.add_webhook(receiver)
    assert counts(destination) == (0, 1, 0)
    agency.deliver()
    with CaptureQueriesContext(connection) as queries:
        agency.deliver(after_minutes=600)
    assert receiver.events() == [("tour.published", JAPAN)]
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_paused_destination_gets_only_what_stands_when_it_resumes(agency, receiver):
    from tallyport.app.actions.connections import pause, resume

    (korea, japan), destination = two_tours(agency), agency.add_webhook(receiver)
    pause(destination, work=agency.work)
    agency.deliver()
    assert counts(destination) == (0, 2, 0)
    agency.tell(korea, "withdraw")
    agency.tell(japan, "reprice", price="49,000")
    resume(destination, work=agency.work)
    agency.deliver()
    (event,) = receiver.verified()
    assert (event["type"], event["data"]["price_from"]) == ("tour.published", "49000")


@pytest.mark.parametrize("news", [{"what": "withdraw"}, {"what": "reprice", "price": "31,000"}])
def test_a_listing_that_lags_behind_its_record_is_not_sent(agency, receiver, news):
    tour = agency.publish()
    agency.add_webhook(receiver)
    fail(receiver, 503)
    agency.deliver()
    fail(receiver, 200)
    agency.tell(tour, refresh=False, **news)
    agency.deliver(after_minutes=5)
    assert receiver.events() == []


def test_a_listing_of_a_version_that_is_held_is_not_sent(agency, receiver):
    from tallyport.app.store.models import Version

    Version.objects.filter(record=agency.publish()).update(state="needs_review")
    agency.add_webhook(receiver)
    agency.deliver()
    assert receiver.requests == []


def test_what_may_have_arrived_is_taken_back(agency, receiver):
    tour, destination = agency.publish(), agency.add_webhook(receiver)
    fail(receiver, 504)
    agency.deliver()
    fail(receiver, 200)
    agency.tell(tour, "withdraw")
    agency.deliver(after_minutes=2)
    assert (receiver.events(), alert(destination)) == ([("tour.removed", None)], None)


def test_an_outage_is_waited_out_and_its_alert_clears(agency, receiver):
    two_tours(agency)
    destination, tries = agency.add_webhook(receiver), []
    fail(receiver, 503)
    for _minute in range(8):
        agency.deliver(after_minutes=1)
        tries.append(len(receiver.requests))
    assert tries == [1, 2, 2, 3, 3, 3, 3, 4]
    assert "out of order" in alert(destination)
    fail(receiver, 200)
    agency.deliver(after_minutes=8)
    assert (counts(destination), alert(destination)) == ((2, 0, 0), None)


@pytest.mark.parametrize(("status", "minutes"), [(422, 0), (500, 0), (502, 1)])
def test_one_refused_entry_holds_up_no_other(agency, receiver, status, minutes):
    two_tours(agency)
    destination = agency.add_webhook(receiver)
    receiver.reply = lambda event: Answer(status=status if KOREA in str(event) else 200)
    agency.deliver()
    agency.deliver(after_minutes=minutes)
    assert (receiver.events(), counts(destination)) == ([("tour.published", JAPAN)], (1, 0, 1))
    assert str(status) in alert(destination)


def test_a_listing_that_cannot_be_put_into_words_holds_up_no_other(agency, receiver):
    from tallyport.app.store.models import Listing

    Listing.objects.filter(record=two_tours(agency)[0]).update(offer={"title": KOREA})
    destination = agency.add_webhook(receiver)
    agency.deliver()
    assert counts(destination) == (1, 0, 1)
    assert "unexpectedly" in alert(destination)


def test_another_address_gets_everything(agency, receiver):
    from tests.outbox.office import SECRET

    agency.publish()
    destination = agency.add_webhook(receiver)
    agency.deliver()
    agency.change(destination, url=f"{receiver.origin}/new", secret=SECRET)
    agency.deliver()
    assert [request.path for request in receiver.requests] == ["/in", "/new"]
    assert receiver.events() == [("tour.published", KOREA)] * 2


def test_a_round_with_a_time_limit_leaves_the_rest_to_the_next(agency, receiver):
    def take_a_minute(_event):
        agency.ahead += timedelta(minutes=1)
        return Answer()

    two_tours(agency)
    destination, receiver.reply = agency.add_webhook(receiver), take_a_minute
    agency.deliver(within=timedelta(seconds=30))
    assert counts(destination) == (1, 1, 0)


def test_the_panel_shows_a_failure_and_retries_it(agency, receiver):
    agency.edit_listing(agency.publish(), title="<b>Korea</b>")
    destination = agency.add_webhook(receiver)
    fail(receiver, 422)
    agency.deliver()
    admin = agency.site.client(agency.site.person("admin", everywhere=True))
    page = f"/manage/destinations/{destination.pk}/"
    shown = admin.get(page, headers={"accept-language": "pt-br"}).text
    assert "&lt;b&gt;Korea" in shown
    assert "Tentar agora" in shown
    fail(receiver, 200)
    admin.post(f"{page}retry/")
    agency.deliver()
    assert (counts(destination), alert(destination)) == ((1, 0, 0), None)


@pytest.fixture
def committing(site):
    """For several threads, which cannot share a transaction. Other tests' destinations pause."""
    from django.utils import timezone

    from tallyport.app.store.credentials import allowed_hosts
    from tallyport.app.store.models import Destination, Office

    hosts, before = (
        sorted(allowed_hosts()),
        dict(Destination.objects.values_list("pk", "paused_at")),
    )
    offices = list(Office.objects.values_list("pk", flat=True))
    Destination.objects.update(paused_at=timezone.now())
    yield Agency(site)
    Destination.objects.exclude(pk__in=before).delete()
    for pk, paused_at in before.items():
        Destination.objects.filter(pk=pk).update(paused_at=paused_at)
    Office.objects.exclude(pk__in=offices).delete()
    Office.objects.update(allowed_hosts=hosts)


def in_a_thread(act):
    from django.db import connections

    thread = threading.Thread(target=lambda: (act(), connections.close_all()))
    thread.start()
    return thread


def test_a_stalled_destination_delays_no_other_and_has_one_sender(committing, receiver):
    from tallyport.app.actions.connections import pause

    stalled, released, served = threading.Event(), threading.Event(), threading.Event()
    two_tours(committing)
    with Receiver() as slow:
        slow.reply = lambda _: (stalled.set(), released.wait(30), Answer())[-1]
        receiver.reply = lambda _: (served.set(), Answer())[-1]
        first, _second = committing.add_webhook(slow), committing.add_webhook(receiver)
        sender = in_a_thread(committing.deliver)
        assert stalled.wait(30)
        assert served.wait(30)
        committing.deliver()
        pause(first, work=committing.work)
        released.set()
        sender.join()
    assert len(slow.requests) == 1
    sent = [event["data"]["id"] for event in receiver.verified()]
    assert len(sent) == len(set(sent)) >= 2
