"""The worker: whenever it has room, it claims the jobs that are next in turn."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from itertools import islice

from tallyport.adapters.readers.pool import Readers
from tallyport.app.queue.broker import Broker, Tries
from tallyport.app.queue.due import due_piles
from tallyport.app.queue.heartbeat import Heartbeat
from tallyport.app.queue.job import Job, Lane, lane_of
from tallyport.app.queue.running import Running
from tallyport.app.queue.turns import Turns
from tallyport.app.store.migrating import require_known_schema
from tallyport.app.store.news import Listener

ATTEMPTS = 3
_IDLE_SECONDS = 1.0
# A job says that it has ended a moment before DBOS knows.
_WIND_DOWN_SECONDS = 0.05
_TIDY_SECONDS = 10.0


class Worker:
    def __init__(self, readers: Readers) -> None:
        self._heartbeat = Heartbeat(capacity=readers.capacity)
        self._running = Running(readers)
        self._broker = Broker(self._heartbeat.id, self._running.run)
        self._turns = {lane: Turns() for lane in Lane}
        self._news = Listener()
        self._claimed: set[Job] = set()
        self._tidy_at = 0.0

    def start(self) -> None:
        self._heartbeat.start()
        self._broker.launch()

    def work_a_while(self, *, first: Collection[int] = ()) -> None:
        """Fill each lane, and wait for a job to end or a file to come, for a second at most.

        Nothing is claimed ahead, so any number of workers share evenly.
        """
        self._news.catch_up()
        require_known_schema()
        if time.monotonic() >= self._tidy_at:
            self._broker.tidy()
            self._tidy_at = time.monotonic() + _TIDY_SECONDS
        own, live = self._running.unavailable(), self._broker.live_jobs()
        self._claimed &= live
        patience = _WIND_DOWN_SECONDS if self._claimed - own else _IDLE_SECONDS
        piles = due_piles(first=first)
        for lane, turns in self._turns.items():
            if due := [pile for pile in piles if lane_of(pile.stage) is lane]:
                self._fill(lane, turns.order(due, busy=own | live))
        self._news.wait(patience)

    def raise_outage(self, *, older_than: float) -> None:
        """For a command, which cannot wait for ever for a service to come back."""
        if (outage := self._running.outage) and time.monotonic() - outage[1] > older_than:
            raise outage[0]

    def stop(self, *, seconds: float | None = None) -> None:
        """Let running jobs end, for at most so long, and leave the rest to other workers."""
        try:
            if self._running.finish(seconds):
                self._broker.close()
        finally:
            self._heartbeat.stop()

    def _fill(self, lane: Lane, due: Iterator[Job]) -> None:
        while jobs := list(islice(due, max(0, self._running.room(lane)))):
            for tries in self._broker.tries(jobs):
                if tries.is_live:
                    continue
                if len(tries.failures) < ATTEMPTS:
                    self._claim(tries)
                else:
                    self._running.give_up(tries.job, failures=tries.failures)
                    self._broker.forget(tries.made)
            if self._news.has_news:
                return

    def _claim(self, tries: Tries) -> None:
        self._running.reserve(tries.job)
        is_mine = False
        try:
            is_mine = self._broker.claim(tries)
        finally:
            if is_mine:
                self._claimed.add(tries.job)
            else:
                self._running.release(tries.job)
