"""Listing a folder over SFTP, and copying the files that have stopped changing."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from posixpath import basename

from paramiko import SFTPAttributes, SFTPClient

from tallyport.adapters.sources.copies import check_item_size, whole_copy
from tallyport.adapters.sources.port import Download, Item, ItemError
from tallyport.adapters.sources.server_failures import connection_error
from tallyport.adapters.sources.sftp.session import FAILURES, signed_in
from tallyport.adapters.sources.sftp.settings import SftpSettings
from tallyport.adapters.sources.sftp.tree import Entry, Tree, is_refusal
from tallyport.adapters.sources.unfinished import awaited, is_unfinished
from tallyport.core.printable import one_line

SETTLE_SECONDS = 60
WATCH_SECONDS = 2
"""The server's clock may be wrong, so a file must also be seen to keep still for this long."""
_CHUNK = 32 * 1024


@contextmanager
def connect(settings: SftpSettings, *, allowed_hosts: frozenset[str]) -> Iterator[SftpFolder]:
    with signed_in(settings) as sftp:
        yield SftpFolder(sftp, settings)


class SftpFolder:
    is_catalogue = True

    def __init__(self, sftp: SFTPClient, settings: SftpSettings) -> None:
        self._sftp, self._settings = sftp, settings
        self._entries: dict[str, Entry] = {}
        self._listed_at: float | None = None

    def listing(self) -> list[Item]:
        tree = Tree(self._sftp, folder=self._settings.folder, subfolders=self._settings.subfolders)
        try:
            self._entries = {entry.key: entry for entry in tree.files()}
        except FAILURES as error:
            raise connection_error(error, host=self._settings.host) from None
        self._listed_at, now = time.monotonic(), time.time()
        changed_at = {key: entry.facts.st_mtime or 0 for key, entry in self._entries.items()}
        coming = awaited(changed_at, now=now)
        items = [
            Item(
                key=key,
                name=one_line(entry.name),
                stamp=_stamp(entry.facts),
                size=entry.facts.st_size,
                is_ready=key not in coming and abs(now - changed_at[key]) >= SETTLE_SECONDS,
            )
            for key, entry in sorted(self._entries.items(), key=lambda e: (changed_at[e[0]], e[0]))
            if not is_unfinished(key)
        ]
        # A file that was deleted to make way for its next issue has not left.
        absent = sorted(coming - self._entries.keys())
        return items + [Item(key, basename(key), is_ready=False) for key in absent]

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if stamp and stamp == item.stamp:
            return
        if self._listed_at is None:
            self.listing()
        entry = self._entries.get(item.key)
        if not entry:
            raise _unreadable(item)
        if entry.leads_out:
            raise ItemError(
                f'The link "{item.key}" leads out of the folder. Put the file itself there.'
            )
        check_item_size(item.name, item.size)
        time.sleep(max(0, (self._listed_at or 0) + WATCH_SECONDS - time.monotonic()))
        with whole_copy(item.name, self._chunks(item, entry.path)) as copy:
            yield Download(item.name, copy, item.stamp)

    def _chunks(self, item: Item, path: bytes) -> Iterator[bytes]:
        copied = 0
        try:
            with self._sftp.open(path) as file:
                file.prefetch(item.size or 0)
                while chunk := file.read(_CHUNK):
                    copied += len(chunk)
                    yield chunk
            after = self._sftp.stat(path)
        except FAILURES as error:
            if is_refusal(error, self._sftp):
                raise _unreadable(item) from None
            raise connection_error(error, host=self._settings.host) from None
        if _stamp(after) != item.stamp or item.size not in (copied, None):
            raise ItemError(
                f'The file "{item.key}" changed while it was being copied. Try again later.'
            )


def _stamp(facts: SFTPAttributes) -> str:
    """Empty if the server tells no time: the size alone would hide a changed price."""
    return f"{facts.st_size}-{facts.st_mtime}" if facts.st_mtime else ""


def _unreadable(item: Item) -> ItemError:
    return ItemError(
        f'The file "{item.key}" cannot be opened on the server. '
        "Check that it is there and may be read."
    )
