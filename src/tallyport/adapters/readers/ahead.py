"""A spreadsheet that is being read before anybody has asked for it."""

from __future__ import annotations

import filecmp
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path


class BookAhead:
    def __init__(self, path: Path, read: Callable[[Path], bytes]) -> None:
        self._path, self._stamp = path, _stamp(path)
        thread = ThreadPoolExecutor(1)
        self.book = thread.submit(read, path)
        thread.shutdown(wait=False)

    def is_of(self, path: Path) -> bool:
        """Whether these are the bytes that were read: the file itself, or a stored copy of it."""
        try:
            if not filecmp.cmp(path, self._path, shallow=False):
                return False
            wait([self.book])
            # Somebody may have saved over it between the reading and the storing.
            return _stamp(self._path) == self._stamp
        except OSError:
            return False


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
