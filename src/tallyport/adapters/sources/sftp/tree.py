"""The files under a folder of an SFTP server.

Paths are bytes: Paramiko's own listing fails as a whole on one name that is not in UTF-8.
"""

from __future__ import annotations

import stat
from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import join

from paramiko import SFTPAttributes, SFTPClient
from paramiko.sftp import CMD_CLOSE, CMD_OPENDIR, CMD_READDIR, CMD_REALPATH

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.litter import is_passed_over

MAX_ENTRIES = 50_000
MAX_DEPTH = 40


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    name: str
    path: bytes
    facts: SFTPAttributes
    leads_out: bool = False
    """A link to something outside the folder, which may be another partner's."""


class Tree:
    def __init__(self, sftp: SFTPClient, *, folder: str, subfolders: bool) -> None:
        self._sftp, self._folder, self._subfolders = sftp, folder, subfolders
        self._count = 0

    def files(self) -> Iterator[Entry]:
        """No link to a folder is walked: what is inside is reached anyway, so none can loop."""
        place = self._folder or "."
        try:
            root = self._real(place.removeprefix("~/").encode() if place != "~" else b".")
            pending = [(root, "")]
            while pending:
                folder, prefix = pending.pop()
                place = join(self._folder, prefix).rstrip("/") or place
                for raw, facts in self._entries(folder):
                    name = _shown(raw)
                    if is_passed_over(name) or "/" in name or not name:
                        continue
                    entry = Entry(prefix + _escaped(raw), name, join(folder, raw), facts)
                    if not stat.S_ISDIR(facts.st_mode or 0):
                        yield from self._file(entry, root)
                    elif self._subfolders:
                        _check_depth(entry.key)
                        pending.append((entry.path, f"{entry.key}/"))
        except OSError as error:
            if not is_refusal(error, self._sftp):
                raise
            raise RemoteError(
                f'The folder "{place}" cannot be opened on the server. '
                "Check that it is there and may be read."
            ) from None

    def _file(self, entry: Entry, root: bytes) -> Iterator[Entry]:
        if stat.S_ISLNK(entry.facts.st_mode or 0):
            try:
                real, facts = self._real(entry.path), self._sftp.stat(entry.path)
            except OSError as error:
                if not is_refusal(error, self._sftp):
                    raise
                return
            leads_out = not join(real, b"").startswith(join(root, b""))
            entry = Entry(entry.key, entry.name, real, facts, leads_out)
        kind = stat.S_IFMT(entry.facts.st_mode or 0)
        # Some servers tell no kind at all.
        if kind in (stat.S_IFREG, 0) or (entry.leads_out and self._subfolders):
            yield entry

    def _real(self, path: bytes) -> bytes:
        _, answer = self._sftp._request(CMD_REALPATH, path)
        answer.get_int()
        return bytes(answer.get_binary())

    def _entries(self, folder: bytes) -> list[tuple[bytes, SFTPAttributes]]:
        handle, found = self._sftp._request(CMD_OPENDIR, folder)[1].get_binary(), []
        while True:
            try:
                _, answer = self._sftp._request(CMD_READDIR, handle)
            except EOFError:
                break
            self._count += max(1, count := answer.get_int())
            if self._count > MAX_ENTRIES:
                raise RemoteError(
                    f"The folder holds more than {MAX_ENTRIES:,} files. Choose a smaller one."
                )
            for _ in range(count):
                name, _description = answer.get_binary(), answer.get_binary()
                found.append((name, SFTPAttributes._from_msg(answer)))
        self._sftp._request(CMD_CLOSE, handle)
        return found


def is_refusal(error: BaseException, sftp: SFTPClient) -> bool:
    """Paramiko raises `OSError` both when the server says no and when the connection fails."""
    is_answer = isinstance(error, OSError) and not isinstance(error, TimeoutError | ConnectionError)
    return is_answer and not sftp.get_channel().closed


def _check_depth(key: str) -> None:
    """Some servers show a link as the folder that it leads to."""
    if key.count("/") >= MAX_DEPTH:
        raise RemoteError(
            f'The folder "{key[:100]}" has more than {MAX_DEPTH} levels. '
            "Remove any link that leads back up, or turn subfolders off."
        )


def _shown(name: bytes) -> str:
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp1252", "replace")


def _escaped(name: bytes) -> str:
    """Names that differ only in bytes that cannot be shown stay different."""
    text = name.decode(errors="backslashreplace")
    return text if text.isprintable() else ascii(text)[1:-1]
