"""One reading child for a whole process, since each holds its own copy of the models."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tallyport.adapters.readers.pool import Readers


class Sharing:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._readers: Readers | None = None
        self._users = 0
        self._timer: threading.Timer | None = None
        self._process = os.getpid()

    @contextmanager
    def use(self, *, linger: float = 0) -> Iterator[Readers]:
        """The same readers for all who use them at one time. The last to leave closes them.

        With `linger` they are kept for so many seconds more, in case they are wanted again.
        """
        with self._lock:
            if self._process != os.getpid():  # A fork, in which the pipes are still the parent's.
                self._process, self._readers, self._users, self._timer = os.getpid(), None, 0, None
            readers = self._readers = self._readers or Readers(lean=True)
            self._users += 1
        try:
            yield readers
        finally:
            if linger:
                self._leave_after(linger)
            else:
                self._leave()

    def _leave_after(self, seconds: float) -> None:
        """One timer stands for all who linger."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
                self._users -= 1
            self._timer = threading.Timer(seconds, self._leave, kwargs={"on_time": True})
            self._timer.daemon = True
            self._timer.start()

    def _leave(self, *, on_time: bool = False) -> None:
        with self._lock:
            if on_time:
                if self._timer is not threading.current_thread():
                    return
                self._timer = None
            self._users -= 1
            if self._readers and not self._users:
                self._readers.close()
                self._readers = None


shared_readers = Sharing().use
