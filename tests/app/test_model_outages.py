"""When a model gives no answer, nothing is lost, and nothing waits for long."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from tallyport.core.asking import ModelError, Trouble
from tests.line.notices import NoticesPack

CLEAR, DOUBTFUL = "Item: Sofa\nPrice: 300", "Item: Lamp\nPrice: 40?"
MISSED = "Thing: Desk\nCosts 75"


def alerts():
    from tallyport.app.store.models import Alert

    return list(Alert.objects.filter(about__startswith="models:", cleared_at=None))


def waits(desk):
    times = desk.files.values_list("consultation__retry_at", flat=True)
    return {round((at - timezone.now()) / timedelta(minutes=1)) for at in times}


def test_one_call_meets_the_outage_and_all_recover_after_it(desk):
    desk.policy("always")
    desk.trouble = Trouble.MISCONFIGURED

    assert desk.send(CLEAR, DOUBTFUL, MISSED) == ["needs_review", "needs_review", "failed"]
    assert desk.held_for() == [["model_unanswered"], ["unproven", "model_unanswered"]]
    assert (len(desk.asked), waits(desk)) == (1, {1})
    (alert,) = alerts()
    assert "The provider says no." in alert.message

    held, card = desk.versions(), desk.files[0].delivery.revision
    assert desk.later() == ["needs_review", "needs_review", "failed"]
    assert (len(desk.asked), waits(desk), alerts()) == (2, {2}, [alert])
    assert (desk.versions(), desk.files[0].delivery.revision) == (held, card)

    desk.trouble = None
    assert desk.later() == ["published"] * 3
    assert (desk.prices(), alerts()) == ({"Sofa": "300", "Lamp": "40", "Desk": "75"}, [])
    assert {one.record_id for one in held} < {one.record_id for one in desk.versions("published")}


def test_each_try_is_a_new_job_though_the_first_page_was_sent_last(desk):
    """The queue gives up on a job that is still due after it has run three times."""
    from tallyport.app.stages.second_reader.postponed import hurry

    desk.trouble = Trouble.UNAVAILABLE
    desk.send("Item: Bed\nSide: back", "Item: Bed\nPrice: 90?\nSide: front", kind="png")
    jobs = set()

    for _ in range(3):
        hurry(desk.files, now=timezone.now())
        jobs.update(desk.due())
        assert desk.drain() == ["needs_review"] * 2

    assert len(jobs) == 3


def test_a_call_that_is_still_waiting_gives_up_when_another_meets_an_outage(site):
    from tallyport.app.stages.second_reader.pause import Pause

    pause, over = Pause(), threading.Event()

    def stuck():
        pause.begin(ModelError(Trouble.UNAVAILABLE, "Overloaded."), now=timezone.now())
        over.wait()

    with pytest.raises(ModelError, match="Overloaded"):
        pause.unless_down(stuck, clock=timezone.now)
    over.set()
    assert pause.cause(timezone.now())
    assert not pause.cause(timezone.now() + timedelta(minutes=1))


def test_what_the_rules_pass_does_not_wait_for_a_held_neighbour(desk):
    desk.trouble = Trouble.SPENT
    desk.send(f"{CLEAR}\n{DOUBTFUL}")

    assert desk.prices() == {"Sofa": "300"}
    assert "spending cap" in desk.versions("needs_review")[0].problems[-1]["message"]


def test_nothing_is_asked_again_once_a_person_has_decided(desk):
    from tallyport.app.actions.review import reject

    desk.trouble = Trouble.UNAVAILABLE
    desk.send(DOUBTFUL)
    reject(desk.versions()[0], reason="", work=desk.work)
    desk.trouble = None

    assert (desk.later(), len(desk.asked), alerts()) == (["no_records"], 1, [])


def test_an_outage_during_a_rerun_takes_nothing_down(desk):
    from tallyport.app.store.models import ModelCall

    desk.send(MISSED)
    ModelCall.objects.all().delete()
    desk.trouble = Trouble.UNAVAILABLE

    assert (desk.normalize_again(), desk.prices()) == (["published"], {"Desk": "75"})


def test_a_reissue_that_only_the_model_can_recognise_finds_its_record_after_an_outage(
    desk, monkeypatch
):
    desk.send(CLEAR)
    desk.trouble = Trouble.UNAVAILABLE
    desk.send("Item: S0fa\nThing: Sofa\nCosts 320")
    weigh = NoticesPack.weigh_claims
    monkeypatch.setattr(
        NoticesPack, "weigh_claims", lambda *given, **more: weigh(*given, **more)[-1:]
    )
    desk.trouble, desk.reads = None, [{"item": "Sofa", "price": 320}]
    desk.later()

    (sofa,) = desk.versions("published")
    assert (sofa.record_id, sofa.data["price"]) == (desk.versions()[0].record_id, "320")


def test_a_document_that_the_model_cannot_finish_is_held_and_not_tried_again(desk):
    desk.policy("always")
    desk.trouble = Trouble.REFUSED
    desk.send(CLEAR, DOUBTFUL)
    calls = len(desk.asked)

    assert "may be missing" in desk.versions()[0].problems[0]["message"]
    assert (desk.later(), len(desk.asked), alerts()) == (["needs_review"] * 2, calls, [])
    assert len({question.text for question in desk.asked}) == 2


def test_a_fault_in_weighing_leaves_the_rules_draft(desk, monkeypatch):
    monkeypatch.setattr(NoticesPack, "weigh_claims", lambda *_, **__: 1 / 0)

    assert desk.send(DOUBTFUL) == ["needs_review"]
    assert "ZeroDivisionError" in desk.files.get().consultation.message
