"""This machine's copies of remote blobs, for readers that need a path."""

from __future__ import annotations

import hashlib
import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from tallyport.app.home import PRIVATE_FOLDER

_UNUSED_SECONDS = 600
"""Short, since this is how an erased file leaves the other machines."""
_ABANDONED_SECONDS = 3 * 3600


class LocalCopies:
    """Each user has a hard link of its own, so any process may drop any copy at any time."""

    def __init__(self, folder: Path, *, most_bytes: int) -> None:
        self._kept, self._in_use = folder / "kept", folder / "in-use"
        self._most_bytes = most_bytes

    @contextmanager
    def held(self, name: str, download: Callable[[IO[bytes]], None]) -> Iterator[Path]:
        for folder in (self._kept.parent, self._kept, self._in_use):
            folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        kept = self._place_of(name)
        # The time is in the name, since a file system's clock need not be ours.
        own = self._in_use / f"{kept.name}-{time.time():.0f}-{uuid.uuid4().hex}"
        try:
            try:
                _touch(kept)
                own.hardlink_to(kept)
            except FileNotFoundError:
                with own.open("wb") as stream:
                    download(stream)
                    stream.flush()
                    os.fsync(stream.fileno())
                _touch(own)
                with suppress(FileExistsError):
                    kept.hardlink_to(own)
                self.trim()
            yield own
        finally:
            _remove(own)

    def drop(self, name: str) -> None:
        kept = self._place_of(name)
        for path in (kept, *self._in_use.glob(f"{kept.name}-*")):
            path.unlink(missing_ok=True)

    def trim(self, *, everything: bool = False) -> None:
        """The most recently used stay, as far as they fit."""
        for path in self._in_use.glob("*-*-*"):
            if time.time() - int(path.name.split("-")[1]) > _ABANDONED_SECONDS:
                _remove(path)
        copies = []
        for path in self._kept.glob("*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                copies.append((time.time() - status.st_mtime, status.st_size, path))
        total = 0
        for unused, size, path in sorted(copies):
            total += size
            if everything or total > self._most_bytes or unused > _UNUSED_SECONDS:
                _remove(path)

    def _place_of(self, name: str) -> Path:
        return self._kept / hashlib.sha256(name.encode()).hexdigest()[:32]


def _touch(path: Path) -> None:
    os.utime(path, (time.time(),) * 2)


def _remove(path: Path) -> None:
    """It may be gone by now, or open on a system that will not remove an open file."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()
