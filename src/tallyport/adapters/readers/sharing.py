"""One reading child for a whole process, since each holds its own copy of the models."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from tallyport.adapters.readers.pool import Readers


class _Shared:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._readers: Readers | None = None
        self._users = 0

    @contextmanager
    def use(self) -> Iterator[Readers]:
        """The same readers for all who use them at one time. The last to leave closes them."""
        with self._lock:
            readers = self._readers = self._readers or Readers()
            self._users += 1
        try:
            yield readers
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._readers = None
                    readers.close()


shared_readers = _Shared().use
