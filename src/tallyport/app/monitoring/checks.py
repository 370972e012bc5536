"""Whether the database and the storage answer."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait

import structlog
from django.db import connection

from tallyport.app.store.blobs import derived_once
from tallyport.app.store.models import Office

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 4.0
FRESH_SECONDS = 2.0


class _Check:
    """Anyone may ask, so callers share one try, and one that hangs holds only its own thread."""

    def __init__(self, name: str, attempt: Callable[[], object]) -> None:
        self.name, self._attempt = name, attempt
        self._lock = threading.Lock()
        self._latest: Future[bool] | None = None
        self.started = 0.0

    def ask(self) -> Future[bool]:
        with self._lock:
            is_old = time.monotonic() - self.started >= FRESH_SECONDS
            if self._latest is None or (self._latest.done() and is_old):
                self._latest, self.started = Future(), time.monotonic()
                threading.Thread(target=self._try, args=[self._latest], daemon=True).start()
            return self._latest

    def _try(self, answer: Future[bool]) -> None:
        try:
            self._attempt()
        except Exception as error:
            answer.set_result(False)
            log.warning("health_check_failed", check=self.name, reason=str(error))
        else:
            answer.set_result(True)
        finally:
            connection.close()


def _read_database() -> None:
    Office.objects.exists()


def _read_storage() -> None:
    derived_once("health", lambda: b"ok")


_CHECKS = (_Check("database", _read_database), _Check("storage", _read_storage))


def run_checks() -> dict[str, bool]:
    answers = {check.name: check.ask() for check in _CHECKS}
    deadline = max(check.started for check in _CHECKS) + PATIENCE_SECONDS
    wait(answers.values(), timeout=max(deadline - time.monotonic(), 0))
    return {name: answer.done() and answer.result() for name, answer in answers.items()}
