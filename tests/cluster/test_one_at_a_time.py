"""Locks, and the schedule that one process keeps for all."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.line.drivers import wait_until


def is_free(name):
    from django.db import connection

    from tallyport.app.store.locks import BusyError, locked

    def attempt():
        try:
            with locked(name, wait=False):
                return True
        except BusyError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere:
        return elsewhere.submit(attempt).result()


def test_a_lock_keeps_others_out_until_its_block_ends_however_it_ends(site):
    from tallyport.app.store.locks import locked

    with pytest.raises(ZeroDivisionError), locked("one"):
        assert (is_free("one"), is_free("another")) == (False, True)
        raise ZeroDivisionError

    assert is_free("one")


def test_only_one_service_does_the_rounds_and_each_tidies_its_own_machine(site, monkeypatch):
    from tallyport.app.queue.service import Service

    monkeypatch.setattr("tallyport.app.queue.service._PAUSE_SECONDS", 0.02)
    monkeypatch.setattr("tallyport.app.queue.service._TICK_SECONDS", 0.02)
    monkeypatch.setattr(Service, "_work", lambda _: None)
    rounds, tidyings, leaving = [], [], threading.Event()

    def service(name):
        return Service(lambda: rounds.append(name), local=[lambda: tidyings.append(name)])

    def stay_a_while():
        with service("first"):
            leaving.wait()

    threading.Thread(target=stay_a_while, daemon=True).start()
    wait_until(lambda: rounds)
    with service("second"):
        wait_until(lambda: tidyings.count("second") > 5)
        assert set(rounds) == {"first"}
        leaving.set()
        wait_until(lambda: "second" in rounds)
