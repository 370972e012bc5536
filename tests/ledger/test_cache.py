import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from tallyport.core.asking import Answer, Model, ModelError, ModelKind, Trouble, ask_all
from tests.ledger.office import PROMPT, failing, question

PAID = Answer("half a rep", None, "v1", 10, 10)


def test_the_same_question_is_free_and_any_difference_is_asked(office, monkeypatch):
    office.answer_with(lambda _: {"price": "₱10"})
    first = question(schema={"type": "object"})
    assert office.ask(first) == office.ask(first, subject="f_9", partner_id=None)
    prompts = [replace(PROMPT, **{part: "other"}) for part in ("name", "version", "text")]
    changes = [{"text": "b"}, {"pictures": (b"1",)}, {"pictures": (b"2",)}, {"schema": None}]
    for change in [*changes, {"most_tokens": 9}, *({"prompt": prompt} for prompt in prompts)]:
        office.ask(replace(first, **change))
    monkeypatch.setattr(office.model, "model", lambda _: Model("another:one", 9000, 9000))
    office.ask(first)
    assert len(office.model.asked) == 10


@pytest.mark.parametrize("fails", [False, True])
def test_threads_with_one_question_share_one_call(office, monkeypatch, fails):
    from concurrent.futures import Future

    waiting = threading.Semaphore(0)

    class Watched(Future):
        def result(self):
            waiting.release()
            return super().result()

    def once_the_others_wait(asked):
        assert all(waiting.acquire(timeout=30) for _ in range(7))
        return failing(Trouble.UNAVAILABLE)(asked) if fails else "OK"

    monkeypatch.setattr("tallyport.app.models.threads.Future", Watched)
    office.answer_with(once_the_others_wait)
    outcomes = ask_all(office.models(), [question()] * 8)
    assert [isinstance(outcome, ModelError) for outcome in outcomes] == [fails] * 8
    assert len(office.model.asked) == len(office.log()["calls"]) == 1


@pytest.mark.parametrize(
    ("trouble", "calls"),
    [("malformed", 2), ("refused", 2), ("cut_off", 1), ("unavailable", 4), ("misconfigured", 4)],
)
def test_only_a_failure_that_is_the_questions_fault_stands(office, trouble, calls):
    office.answer_with(failing(Trouble(trouble), PAID))
    for _ in range(4):
        assert office.ask() == trouble
        office.now += timedelta(days=2)
    assert len(office.model.asked) == calls


def test_a_failure_that_cost_nothing_stands_for_a_day(office):
    office.answer_with(failing(Trouble.TOO_LONG))
    office.ask()
    office.answer_with(lambda _: "OK")
    assert office.ask() == Trouble.TOO_LONG
    office.now += timedelta(days=1)
    assert office.ask().text == "OK"


def test_cached_only_repeats_what_happened_and_never_calls(office):
    assert office.ask(cached_only=True) == Trouble.UNAVAILABLE
    office.answer_with(failing(Trouble.MALFORMED, PAID))
    office.ask()
    assert office.ask(cached_only=True) == Trouble.MALFORMED
    office.answer_with(lambda _: "OK")
    assert office.ask() == office.ask(cached_only=True)
    assert len(office.model.asked) == 2


def test_a_forgotten_answer_is_asked_again_and_stays_in_the_log(office):
    office.ask()
    assert office.command("models", "forget", office.log()["calls"][0]["id"]).status == 0
    office.ask()
    assert len(office.model.asked) == len(office.log()["calls"]) == 2


def test_never_hides_the_models_and_their_answers_from_work_already_begun(office):
    begun = office.models()
    begun.ask(question())
    office.command("models", "policy", "never", "--partner", office.partner.slug)
    assert [begun.model(kind) for kind in ModelKind] == [None, None]
    with pytest.raises(ModelError):
        begun.ask(question("another"))
    assert office.ask(cached_only=True) == Trouble.MISCONFIGURED
    assert len(office.model.asked) == 1


@pytest.mark.parametrize(("vendor", "keeps_one"), [("sqlite", True), ("postgresql", False)])
def test_a_helper_thread_has_no_connection_after_a_call_and_only_sqlites_during_it(
    office, monkeypatch, vendor, keeps_one
):
    from django.db import connection

    class OfThatVendor:
        def __getattr__(self, name):
            return vendor if name == "vendor" else getattr(connection, name)

    def ask():
        return office.ask().text, connection.connection

    monkeypatch.setattr("tallyport.app.models.threads.connection", OfThatVendor())
    office.answer_with(lambda _: str(connection.connection is not None))
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(ask).result() == (str(keeps_one), None)


def test_no_model_is_asked_inside_a_transaction(office):
    from django.db import transaction

    with transaction.atomic(), pytest.raises(RuntimeError):
        office.ask()
    assert office.model.asked == []
