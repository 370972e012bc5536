"""Blobs against their names, and against the rows that name them."""

from __future__ import annotations

import hashlib
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO

from tallyport.app.store.models import Pin
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.census import Blob, Census, Kind, blob_named
from tallyport.app.upkeep.checks.fault import Fault

_RESTORE = "Put it back from a backup."
_REMOVE = "If nobody wants it, run: tallyport verify --remove-orphans"


def check_blobs(counts: Counter[str]) -> Iterator[Fault]:
    # Rows first: a blob is stored before any row names it.
    census = Census()
    unseen, unused = dict(census.needs), []
    for entry in storage.walk():
        blob = blob_named(entry.name)
        by = unseen.pop(blob.name, None)
        counts.update(blobs=1, bytes=entry.size)
        if not is_intact(blob):
            message = f"Its content is not what was stored{f' for {by}' if by else ''}. {_RESTORE}"
            yield Fault("altered", blob.name, message)
        if not census.uses(blob):
            unused.append(blob)
    for name, by in unseen.items():
        yield Fault("missing", name, f"It is not in the storage, and {by} needs it. {_RESTORE}")
    # One whose pin has run out is known to be left over, and the schedule removes it.
    pinned = set(Pin.objects.values_list("key", flat=True))
    for blob in unused:
        if blob.kind is Kind.STRAY:
            yield Fault("orphan", blob.name, f"Tallyport did not store it. {_REMOVE}")
        elif blob.kind is not Kind.ORIGINAL or blob.key in pinned:
            counts["spare"] += blob.kind is not Kind.CACHED
        elif not census.is_old_archive(blob):
            yield Fault("orphan", blob.name, f"No file has these bytes. {_REMOVE}")


def is_intact(blob: Blob) -> bool:
    if not (blob.is_hashed or blob.kind is Kind.READING):
        return True
    with storage.open(blob.name) as stream:
        if blob.is_hashed:
            return blob.may_have(hashlib.file_digest(stream.file, "sha256").hexdigest())  # type: ignore[call-overload]
        return _is_whole(stream, is_book=blob.name.endswith(".zip"))


def _is_whole(reading: IO[bytes], *, is_book: bool) -> bool:
    """A reading is named after its original, so its own form has to tell."""
    try:
        if is_book:
            with zipfile.ZipFile(reading) as book:
                return book.testzip() is None
        json.load(reading)
    except (ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return False
    return True
