"""After one document has met an outage, the others do not each wait to meet it too."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from tallyport.app.models.ledger import models_for
from tallyport.app.store.alerts import backoff
from tallyport.app.store.models import File
from tallyport.app.store.sessions import release_connection
from tallyport.core.asking import (
    PASSING,
    Answer,
    Model,
    ModelError,
    ModelKind,
    Models,
    Question,
    Trouble,
)

Clock = Callable[[], datetime]

_SILENCE = timedelta(seconds=20)
"""A provider that has answered anyone within this time is busy rather than down."""


class Pause:
    """One for each worker: a new process may have a new key, and so tries at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: tuple[ModelError, datetime] | None = None
        self._answered_at: datetime | None = None
        self._outage: Future[Answer] = Future()

    def models(self, file: File, *, clock: Clock) -> Models:
        """While the pause lasts, these answer only from the cache."""
        own = partial(
            models_for, partner_id=file.delivery.partner_id, subject=file.ref, clock=clock
        )
        return _Pausing(self, own(), own(cached_only=True), clock)

    def begin(self, error: ModelError, *, now: datetime) -> None:
        if error.trouble not in PASSING:
            return
        with self._lock:
            if not self.cause(now):
                self._latest = error, now + backoff(1, asked=error.retry_after)
            is_silent = self._answered_at is None or now - self._answered_at > _SILENCE
            if error.trouble is Trouble.UNAVAILABLE and is_silent:
                self._outage.set_exception(error)
                self._outage = Future()

    def cause(self, now: datetime) -> ModelError | None:
        latest = self._latest
        return latest[0] if latest and now < latest[1] else None

    def unless_down(self, ask: Callable[[], Answer], *, clock: Clock) -> Answer:
        """Stop waiting once another call has met an outage. A late answer is still cached.

        An overloaded provider is given one call at a time, each with all of its tries.
        """
        outage, call = self._outage, Future[Answer]()

        def make_the_call() -> None:
            try:
                answer = ask()
                self._answered_at = clock()
                call.set_result(answer)
            except BaseException as error:
                call.set_exception(error)

        threading.Thread(target=make_the_call, daemon=True).start()
        wait((call, outage), return_when=FIRST_COMPLETED)
        return (call if call.done() else outage).result()


@dataclass(frozen=True, slots=True)
class _Pausing:
    pause: Pause
    live: Models
    cached: Models
    clock: Clock

    def model(self, kind: ModelKind) -> Model | None:
        # Each pass starts with this, on the job's own thread, and then waits.
        release_connection()
        return self.live.model(kind)

    def ask(self, question: Question) -> Answer:
        try:
            return self.cached.ask(question)
        except ModelError as miss:
            if cause := self.pause.cause(self.clock()):
                raise (cause if miss.trouble in PASSING else miss) from None
        release_connection()
        return self.pause.unless_down(partial(self.live.ask, question), clock=self.clock)
