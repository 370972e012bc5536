"""The mail from some senders in one folder. Nothing in the mailbox is changed."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers.limits import MB
from tallyport.adapters.readers.mail.parsing import parse_mail, subject_of
from tallyport.adapters.readers.messages import MailFile
from tallyport.adapters.readers.pool import Readers
from tallyport.adapters.sources.imap.senders import is_from
from tallyport.adapters.sources.imap.session import imap_errors, signed_in
from tallyport.adapters.sources.imap.settings import ImapSettings
from tallyport.adapters.sources.port import Download, Item, ItemError
from tallyport.core.problems import RefusedError

MAX_MAIL_BYTES = 100 * MB
MAX_MAILS = 50_000
_MAILS_AT_ONCE = 500
_SUMMARY = [
    "BODY.PEEK[HEADER.FIELDS (FROM DATE SUBJECT MESSAGE-ID)]",
    "RFC822.SIZE",
    "INTERNALDATE",
]
_UNCHANGING = "mail"


@contextmanager
def connect(settings: ImapSettings, *, allowed_hosts: frozenset[str]) -> Iterator[Mailbox]:
    with signed_in(settings) as imap, Readers() as readers:
        yield Mailbox(imap, settings, readers)


class Mailbox:
    is_catalogue = False

    def __init__(self, imap: IMAPClient, settings: ImapSettings, readers: Readers) -> None:
        self._imap, self._settings, self._readers = imap, settings, readers
        # The server may number its mail anew between connections, so no number outlives one.
        self._uids: dict[str, int] | None = None

    def listing(self) -> list[Item]:
        found = []
        with imap_errors(self._settings.host):
            validity = self._open_folder()
            for uid, answer in self._summaries():
                headers, size = parse_mail(_content(answer) or b""), answer.get(b"RFC822.SIZE")
                if is_from(headers, self._settings.senders):
                    key = _key(headers, size=size, place=f"{validity}/{uid}")
                    item = Item(key, subject_of(headers) or "mail", _UNCHANGING, size)
                    arrived = answer.get(b"INTERNALDATE")
                    found.append((arrived.timestamp() if arrived else 0, uid, item))
        found.sort(key=lambda one: one[:2])
        self._uids = {item.key: uid for _, uid, item in found}
        return list({item.key: item for *_, item in found}.values())

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if stamp == _UNCHANGING:
            return
        for file in _unpack(self._fetch(item), name=item.name, readers=self._readers):
            if self._settings.bodies or not file.is_body:
                yield Download(file.name, io.BytesIO(file.content), _UNCHANGING, file.is_body)

    def _open_folder(self) -> int:
        try:
            answer = self._imap.select_folder(self._settings.folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            raise RemoteError(
                f'The mailbox has no folder "{self._settings.folder}" that can be read. '
                "Check its name."
            ) from None
        return int(answer.get(b"UIDVALIDITY", 0))

    def _summaries(self) -> Iterator[tuple[int, dict[bytes, Any]]]:
        """The server's search only narrows the choice: it matches any part of the header."""
        wanted: set[int] = set()
        for sender in self._settings.senders:
            wanted.update(
                self._imap.search(["UNDELETED", "SINCE", self._settings.since, "FROM", sender])
            )
        if len(wanted) > MAX_MAILS:
            raise RemoteError(
                f"The folder has more than {MAX_MAILS:,} messages from these senders. "
                "Choose a later date to read from."
            )
        uids = sorted(wanted)
        for start in range(0, len(uids), _MAILS_AT_ONCE):
            yield from self._imap.fetch(uids[start : start + _MAILS_AT_ONCE], _SUMMARY).items()

    def _fetch(self, item: Item) -> bytes:
        if (item.size or 0) > MAX_MAIL_BYTES:
            raise ItemError(
                f'The message "{item.name}" is larger than {MAX_MAIL_BYTES // MB} MB. '
                "Save its files and upload them, then move it out of the folder."
            )
        if self._uids is None:
            self.listing()
        uid, answers = (self._uids or {}).get(item.key), {}
        with imap_errors(self._settings.host):
            try:
                answers = self._imap.fetch([uid] if uid else [], ["BODY.PEEK[]"])
            except IMAPClientAbortError:
                raise
            except IMAPClientError:
                pass
        if not (content := _content(answers.get(uid, {}))):
            raise ItemError(
                f'The server did not hand over the message "{item.name}". Try again later.'
            )
        return content


def _content(answer: dict[bytes, Any]) -> bytes | None:
    """Servers differ in how they repeat the section that was asked for."""
    return next((value for name, value in answer.items() if name.startswith(b"BODY[")), None)


def _key(headers: EmailMessage, *, size: int | None, place: str) -> str:
    """From the message itself, so that a rebuilt or moved mailbox is not read a second time."""
    lines = sorted((name.lower(), "".join(value.split())) for name, value in headers.raw_items())
    has_id = any(name == "message-id" and value for name, value in lines)
    return hashlib.sha256(ascii((lines, size, "" if has_id else place)).encode()).hexdigest()[:32]


def _unpack(content: bytes, *, name: str, readers: Readers) -> list[MailFile]:
    try:
        return readers.unpack_mail(content)
    except RefusedError as refusal:
        raise ItemError(
            f'The message "{name}" was not read. {refusal.message} Then move it out of the folder.'
        ) from None
