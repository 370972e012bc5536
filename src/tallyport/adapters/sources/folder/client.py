"""Listing a watched folder, and copying the files that have stopped changing."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.folders import home_path, walk
from tallyport.adapters.readers.limits import MB
from tallyport.adapters.sources.copies import check_item_size, whole_copy
from tallyport.adapters.sources.folder.settings import FolderSettings
from tallyport.adapters.sources.port import Download, Item, ItemError
from tallyport.adapters.sources.unfinished import awaited, is_unfinished
from tallyport.core.printable import one_line

MAX_FILES = 50_000


@contextmanager
def connect(settings: FolderSettings, *, allowed_hosts: frozenset[str]) -> Iterator[FolderClient]:
    yield FolderClient(settings)


class FolderClient:
    is_catalogue = True

    def __init__(self, settings: FolderSettings) -> None:
        self._settings = settings
        self._root = _real(Path(settings.path))
        self._paths: dict[str, Path] = {}

    def listing(self) -> list[Item]:
        found, now = self._look(), time.time()
        # Some browsers and download tools make the final name first, beside the partial one.
        arriving = awaited({key: facts.st_mtime for key, facts in found.items()}, now=now)
        return [
            Item(
                key=key,
                name=one_line(self._paths[key].name),
                stamp=_stamp(facts),
                size=facts.st_size,
                is_ready=key not in arriving and self._has_settled(facts, now),
            )
            for key, facts in sorted(found.items(), key=lambda entry: entry[1].st_mtime_ns)
            if key in arriving or not is_unfinished(key)
        ]

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if stamp == item.stamp:
            return
        check_item_size(item.name, item.size)
        with ExitStack() as stack:
            try:
                source = stack.enter_context(self._open(item))
                chunks = iter(lambda: source.read(MB), b"")
                copy = stack.enter_context(whole_copy(item.name, chunks))
                # By its name, as it was listed: on Windows an open file reports another ctime.
                copied = Path(source.name).stat()
                is_same = os.path.samestat(copied, os.fstat(source.fileno()))
            except OSError as error:
                raise ItemError(
                    f'The file "{item.key}" cannot be opened: {error.strerror}. '
                    "Check that it is there and may be read."
                ) from error
            if not is_same or _stamp(copied) != item.stamp:
                raise ItemError(
                    f'The file "{item.key}" changed while it was being copied. Try again later.'
                )
            yield Download(item.name, copy, item.stamp)

    def _look(self) -> dict[str, os.stat_result]:
        shown, found = one_line(self._settings.path), {}
        if _is_in_home(self._root):
            raise RemoteError(
                f'The folder "{shown}" is part of the data folder of Tallyport. Choose another.'
            )
        try:
            for path in walk(self._root, follow_links=False):
                if facts := self._facts(path):
                    key = _key(path.relative_to(self._root))
                    found[key], self._paths[key] = facts, path
                if len(found) > MAX_FILES:
                    raise RemoteError(
                        f"The folder holds more than {MAX_FILES:,} files. Choose a smaller one."
                    )
        except OSError as error:
            raise RemoteError(
                f'The folder "{one_line(str(error.filename or shown))}" cannot be opened: '
                f"{error.strerror}. Check that it is there and may be read."
            ) from error
        return found

    def _facts(self, path: Path) -> os.stat_result | None:
        """None for what has just gone, and for a link to a folder that is walked anyway."""
        try:
            facts = path.lstat()
        except FileNotFoundError:
            return None
        if stat.S_ISLNK(facts.st_mode) and self._holds(_real(path)) and path.exists():
            return path.stat() if path.is_file() else None
        return facts

    def _has_settled(self, facts: os.stat_result, now: float) -> bool:
        # A copying tool may set any date of modification, but not the time of the last change.
        changed = max(facts.st_ctime, facts.st_mtime if facts.st_mtime <= now else 0)
        wait = self._settings.settle_seconds
        return not wait or now - changed >= wait

    def _open(self, item: Item) -> IO[bytes]:
        real = _real(self._paths.get(item.key) or self._root / item.key)
        # Whoever can write to the folder could otherwise link to any file of this machine.
        if not self._holds(real):
            raise ItemError(
                f'The link "{item.key}" leads out of the folder. Put the file itself there.'
            )
        # A pipe put in the file's place must not make this wait for ever.
        no_waiting = getattr(os, "O_NONBLOCK", 0)
        return open(real, "rb", opener=lambda name, flags: os.open(name, flags | no_waiting))

    def _holds(self, real: Path) -> bool:
        return real.is_relative_to(self._root) and not _is_in_home(real)


def _real(path: Path) -> Path:
    # Unlike `Path.resolve`, this does not raise on a loop of links.
    return Path(os.path.realpath(path))


def _is_in_home(real: Path) -> bool:
    return real.is_relative_to(_real(home_path()))


def _key(relative: Path) -> str:
    """Names that differ only in bytes that cannot be shown stay different."""
    name = relative.as_posix()
    if name.isprintable():
        return name
    return "".join(c if one_line(c) == c else ascii(c)[1:-1] for c in name)


def _stamp(facts: os.stat_result) -> str:
    return f"{facts.st_size}-{facts.st_mtime_ns}-{facts.st_ctime_ns}"
