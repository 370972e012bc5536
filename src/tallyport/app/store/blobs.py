"""Originals, readings and rows, each stored once under a SHA-256."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from django.core.files import File
from django.core.files.base import ContentFile

from tallyport.adapters.readers.pool import READER_VERSION, Readers
from tallyport.adapters.readers.stored import dump_lines, dump_reading, load_lines, load_reading
from tallyport.app.store.disk import DiskStorage
from tallyport.app.store.pins import pin
from tallyport.app.store.storage import storage
from tallyport.core.focus import EVERYTHING, Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Reading

_CHUNK = 1 << 20


def store_original(source: IO[bytes], *, partner: str = "") -> tuple[str, int]:
    """Return its hash and size. Read once, so that the hash is that of the bytes kept."""
    digest = hashlib.sha256()
    with SpooledTemporaryFile(8 * _CHUNK) as copy:
        while chunk := source.read(_CHUNK):
            digest.update(chunk)
            copy.write(chunk)
        sha256, size = digest.hexdigest(), copy.tell()
        pin(sha256, partner=partner)
        if not storage.exists(original_name(sha256)):
            storage.save(original_name(sha256), File(copy))
    return sha256, size


def original_on_disk(sha256: str) -> AbstractContextManager[Path]:
    return storage.on_disk(original_name(sha256))


def read_once(sha256: str, *, readers: Readers) -> Reading:
    name = reading_name(sha256, str(READER_VERSION))
    return load_reading(read_into(name, sha256, lambda path: dump_reading(readers.read(path))))


def stored_reading(sha256: str, *, reader_version: str) -> Reading:
    return load_reading(content_of(reading_name(sha256, reader_version)))


def read_book_once(sha256: str, *, readers: Readers) -> bytes:
    return read_into(book_name(sha256, str(READER_VERSION)), sha256, readers.read_book)


def keep_book_once(sha256: str, make: Callable[[], bytes]) -> None:
    """For a book that is made from a document's reading."""
    name = book_name(sha256, str(READER_VERSION))
    if not storage.exists(name):
        _keep_with_original(name, sha256, make())


def read_book_ahead(sha256: str, *, readers: Readers) -> None:
    """Only on disk, where a path outlasts its block."""
    is_on_disk = isinstance(storage, DiskStorage)
    if is_on_disk and not storage.exists(book_name(sha256, str(READER_VERSION))):
        with original_on_disk(sha256) as path:
            readers.start_book(path)


def stored_book(sha256: str, *, reader_version: str) -> bytes:
    return content_of(book_name(sha256, reader_version))


def store_rows(content: bytes, *, partner: str) -> str:
    sha256 = hashlib.sha256(content).hexdigest()
    pin(sha256, partner=partner)
    storage.save(rows_name(sha256), ContentFile(content))
    return sha256


def derived_once(name: str, make: Callable[[], bytes]) -> bytes:
    """For what can be worked out again. The name must stand for all that it depends on."""
    with suppress(FileNotFoundError):
        return content_of(f"derived/{name}")
    content = make()
    storage.save(f"derived/{name}", ContentFile(content))
    return content


def reread_once(
    page: int, regions: Sequence[Box], focus: Focus = EVERYTHING, *, sha256: str, readers: Readers
) -> list[list[Line]]:
    def look(path: Path) -> bytes:
        return dump_lines(readers.reread(path, page, regions, focus))

    request = hashlib.sha256(json.dumps([page, list(regions), focus]).encode()).hexdigest()
    name = reading_name(sha256, str(READER_VERSION), part=request)
    return load_lines(read_into(name, sha256, look))


def draw_once(page: int, *, sha256: str, readers: Readers) -> bytes:
    """Kept, because a model's answer is found again by the very bytes that it was shown."""
    name = picture_name(sha256, f"{page}-for-model")
    return read_into(name, sha256, lambda path: readers.draw_for_model(path, page))


def read_into(name: str, sha256: str, read: Callable[[Path], bytes]) -> bytes:
    """What `read` makes of an original, which is done only once."""
    with suppress(FileNotFoundError):
        return content_of(name)
    with original_on_disk(sha256) as path:
        content = read(path)
    _keep_with_original(name, sha256, content)
    return content


def _keep_with_original(name: str, sha256: str, content: bytes) -> None:
    storage.save(name, ContentFile(content))
    # It may have been erased while it was being read.
    if not storage.exists(original_name(sha256)):
        storage.delete(name)


def original_name(sha256: str) -> str:
    return f"originals/{sha256[:2]}/{sha256}"


def reading_name(sha256: str, reader_version: str, *, part: str = "whole") -> str:
    return f"readings/{sha256[:2]}/{sha256}/{reader_version}/{part}.json"


def book_name(sha256: str, reader_version: str) -> str:
    return f"readings/{sha256[:2]}/{sha256}/{reader_version}/book.zip"


def picture_name(sha256: str, page: str) -> str:
    return f"derived/pages/{sha256[:2]}/{sha256}/{READER_VERSION}/{page}.jpg"


def rows_name(sha256: str) -> str:
    return f"rows/{sha256[:2]}/{sha256}.parquet"


def content_of(name: str) -> bytes:
    with storage.open(name) as stream:
        content: bytes = stream.read()
    return content
