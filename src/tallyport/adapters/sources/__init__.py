"""Places that a partner's files are fetched from, a folder each."""

from __future__ import annotations

from contextlib import AbstractContextManager

from tallyport.adapters.connections import Kinds, Settings
from tallyport.adapters.sources.port import SourceClient

SOURCES = Kinds(
    __name__,
    {"folder": None, "drive": "drive", "portal": None, "imap": None, "s3": "s3", "sftp": "sftp"},
)


def open_source(
    kind: str, settings: Settings, *, allowed_hosts: frozenset[str]
) -> AbstractContextManager[SourceClient]:
    client: AbstractContextManager[SourceClient] = SOURCES.connect(
        kind, settings, allowed_hosts=allowed_hosts
    )
    return client
