"""Whether the database and the storage answer."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress

import structlog
from django.db import Error, connection

from tallyport.app.store.blobs import original_name
from tallyport.app.store.models import File, Office
from tallyport.app.store.storage import storage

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
            log.warning("health_check_failed", check=self.name, reason=str(error))
            answer.set_result(False)
        else:
            answer.set_result(True)
        finally:
            connection.close()


def _read_database() -> None:
    Office.objects.exists()


def _read_storage() -> None:
    """It writes nothing. One lost file is for `verify` to find; here it must be all of them."""
    newest = None
    with suppress(Error):
        read = File.objects.exclude(reading=None).order_by("-pk")
        newest = read.values_list("sha256", flat=True).first()
    if newest and storage.exists(original_name(newest)):
        return
    if next(storage.walk("originals"), None) is None and newest:
        raise FileNotFoundError("It holds none of the files that the database names.")


_CHECKS = (_Check("database", _read_database), _Check("storage", _read_storage))


def run_checks() -> dict[str, bool]:
    answers = {check.name: check.ask() for check in _CHECKS}
    deadline = max(check.started for check in _CHECKS) + PATIENCE_SECONDS
    wait(answers.values(), timeout=max(deadline - time.monotonic(), 0))
    return {name: answer.done() and answer.result() for name, answer in answers.items()}
