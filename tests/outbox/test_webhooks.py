import json

import pytest
from standardwebhooks import WebhookVerificationError

from tallyport.adapters.destinations.webhook.settings import WebhookSettings
from tests.outbox.office import SECRET, alert, counts, tried
from tests.servers.loopback import Answer, Loopback, redirect


def test_a_tours_life_arrives_as_signed_events(agency, receiver, monkeypatch):
    monkeypatch.setenv("TALLYPORT_URL", "https://tours.example")
    tour = agency.publish("OUTONO NA CORÉIA")
    agency.edit_listing(tour, colour="red")
    agency.add_webhook(receiver)
    agency.deliver()
    agency.tell(tour, "reprice", price="31,000")
    agency.deliver()
    agency.tell(tour, "withdraw")
    agency.deliver()
    new, update, removal = receiver.verified()
    kinds = [event["type"] for event in (new, update, removal)]
    assert kinds == ["tour.published", "tour.updated", "tour.removed"]
    assert (
        new["data"]["url"] == f"https://tours.example/catalogue/tours/{tour.pk}-outono-na-coreia/"
    )
    assert new["data"]["photo"] == "https://tours.example/catalogue/photos/red.jpg"
    assert (new["data"]["price_from"], update["data"]["price_from"]) == ("34800", "31000")
    assert removal["data"] == {"id": tour.ref}
    assert tour.partner.slug not in json.dumps([new, update])
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 3
    with pytest.raises(WebhookVerificationError):
        receiver.verified("whsec_" + "A" * 44)


def test_a_retry_has_the_same_id_and_body_and_a_later_time(agency, receiver):
    agency.publish()
    agency.add_webhook(receiver)
    receiver.reply = lambda _: Answer(status=500)
    agency.deliver()
    agency.deliver(after_minutes=2)
    receiver.verified()
    first, second = receiver.requests
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])
    assert first.headers["webhook-timestamp"] < second.headers["webhook-timestamp"]


def test_a_pause_that_is_asked_for_is_kept(agency, receiver):
    agency.publish()
    agency.publish("WINTER IN JAPAN", price="P51,000/pax")
    destination = agency.add_webhook(receiver)
    receiver.reply = lambda _: Answer(status=429, headers={"Retry-After": "1800"})
    agency.deliver()
    receiver.reply = lambda _: Answer()
    agency.deliver(after_minutes=29)
    assert len(receiver.requests) == 1
    agency.deliver(after_minutes=2)
    assert counts(destination) == (2, 0, 0)


def test_a_receiver_that_is_gone_is_paused_until_a_person_resumes_it(agency, receiver):
    from tallyport.app.actions.connections import resume

    tour, destination = agency.publish(), agency.add_webhook(receiver)
    receiver.reply = lambda _: Answer(status=410)
    agency.deliver()
    receiver.reply = lambda _: Answer()
    agency.tell(tour, "reprice", price="31,000")
    agency.deliver(after_minutes=600)
    assert len(receiver.requests) == 1
    assert "wants no more events" in alert(destination)
    resume(destination, work=agency.work)
    agency.deliver()
    assert (receiver.events(), alert(destination)) == (
        [("tour.published", "AUTUMN IN KOREA")],
        None,
    )


def test_a_redirect_is_not_followed(agency, receiver):
    agency.publish()
    with Loopback() as elsewhere:
        agency.add_webhook(elsewhere).delete()
        destination = agency.add_webhook(receiver)
        receiver.reply = lambda _: redirect(elsewhere.origin, 307)
        agency.deliver()
    assert elsewhere.requests == []
    assert "points elsewhere" in alert(destination)


def test_the_connection_test_is_a_signed_ping_to_an_allowed_host(agency, receiver):
    from tallyport.app.store.models import Office

    destination = agency.add_webhook(receiver)
    assert "took a signed test event" in tried(destination)
    Office.objects.update(allowed_hosts=[])
    assert "private address" in tried(destination)
    assert [event["type"] for event in receiver.verified()] == ["ping"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"secret": SECRET.removeprefix("whsec_")},
        {"secret": "whsec_c2hvcnQ="},
        {"secret": "whsec_" + "é!" * 20},
        {"url": "receiver.example/in"},
        {"url": "https://name:word@receiver.example/"},
        {"url": "https://receiver.example:99999/"},
    ],
)
def test_settings_that_cannot_work_are_refused_without_being_quoted(wrong):
    with pytest.raises(ValueError, match=r"signing secret is|address") as refusal:
        WebhookSettings(**{"url": "https://receiver.example/in", "secret": SECRET} | wrong)
    assert next(iter(wrong.values())) not in str(refusal.value)
