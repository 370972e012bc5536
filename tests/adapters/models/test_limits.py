import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tallyport.adapters.models import models_from
from tallyport.adapters.models.gate import ClosedError, Gate
from tallyport.adapters.models.providers import Limits
from tallyport.adapters.models.retries import BusyError, SlowError, persist
from tallyport.adapters.models.settings import read_setting
from tallyport.core.asking import ModelError, ModelKind, Trouble, ask_all
from tests.adapters.models.questions import PLAIN

LIMITS = Limits(at_once=4, per_minute=100, timeout=1, context=1000)
ACCOUNT = read_setting(ModelKind.TEXT, {"TALLYPORT_TEXT_MODEL": "vllm:any"}).account


@pytest.mark.parametrize("provider", ["anthropic", "openai", "gemini"])
def test_many_calls_wait_side_by_side_and_each_gets_its_own_answer(serve, provider):
    together = threading.Barrier(24, timeout=60)

    def echo(question):
        together.wait()
        return question.text

    server, texts = serve(provider, echo), list(map(str, range(24)))
    with ThreadPoolExecutor(24) as threads:
        answers = threads.map(server.models.ask, [replace(PLAIN, text=text) for text in texts])

    assert [answer.text for answer in answers] == texts
    assert len(server.requests) == 24


def test_both_models_of_a_local_server_share_its_few_places(serve):
    server = serve("llamacpp", delay=0.02)

    ask_all(server.models, [replace(PLAIN, kind=kind) for kind in ModelKind] * 4)

    assert len(server.asked) == 8
    assert server.most_at_once <= 2
    assert models_from(server.environment | {"UNRELATED": "1"}) is server.models


def test_calls_beyond_a_minutes_share_wait_for_the_oldest_to_age():
    now = 0
    gate = Gate(replace(LIMITS, per_minute=2), clock=lambda: now)
    for now in (0, 10):  # noqa: B007
        with gate.turn():
            pass

    assert gate.wait() == 50
    now = 60
    assert gate.wait() == 0


def test_one_calls_retry_after_holds_back_every_other():
    now = 0
    gate = Gate(LIMITS, clock=lambda: now)

    def limited():
        raise BusyError(Trouble.UNAVAILABLE, "Slow down", retry_after=20)

    with pytest.raises(BusyError):
        persist(limited, replace(ACCOUNT, limits=replace(LIMITS, tries=1)), gate)

    now = 5
    assert gate.wait() == 15
    gate.pause(1)
    assert gate.wait() == 15


def test_a_struggling_provider_gets_fewer_calls_until_it_answers():
    gate = Gate(LIMITS)
    with gate.turn(), gate.turn():
        assert gate.wait() == 0
        gate.narrow()
        assert gate.wait() is None
        gate.answered()
        assert gate.wait() == 0


def test_a_call_that_timed_out_is_tried_only_once_more(monkeypatch):
    monkeypatch.setattr("tallyport.adapters.models.retries.BACKOFFS", (0,))
    tries = []

    def slow():
        tries.append(1)
        raise SlowError(Trouble.UNAVAILABLE, "No answer")

    with pytest.raises(ModelError):
        persist(slow, ACCOUNT, Gate(LIMITS))
    assert len(tries) == 2


def test_waiting_calls_are_sent_away_when_the_provider_is_found_down():
    looked = threading.Semaphore(0)
    gate = Gate(replace(LIMITS, at_once=1), clock=lambda: looked.release() or 0)

    with ThreadPoolExecutor(1) as thread, gate.turn():
        while looked.acquire(blocking=False):
            pass
        waiting = thread.submit(gate.turn().__enter__)
        looked.acquire()
        gate.give_up()

        assert isinstance(waiting.exception(60), ClosedError)


def test_processes_that_use_one_account_each_keep_to_a_share(monkeypatch):
    monkeypatch.setattr(Gate, "processes", 2)
    gate = Gate(replace(LIMITS, at_once=2, per_minute=4), clock=lambda: 0)
    with gate.turn():
        assert gate.wait() is None
    with gate.turn():
        pass
    assert gate.wait() == 60
