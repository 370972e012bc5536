"""What Tallyport asks of a place for blobs, beyond Django's storage API."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, cast

from django.core.files.storage import Storage, default_storage


class Entry(NamedTuple):
    name: str
    size: int


class BlobStorage(Storage):
    """A name holds all of its content or none, and keeps it once `save` has returned."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        """A name stands for its content, so a second writer replaces like with like."""
        return name

    def walk(self, folder: str = "") -> Iterator[Entry]:
        raise NotImplementedError

    def on_disk(self, name: str) -> AbstractContextManager[Path]:
        """A file with this content, for as long as the block lasts."""
        raise NotImplementedError

    def address(self, name: str) -> str:
        """Where a person finds it."""
        raise NotImplementedError

    def tidy(self, *, thoroughly: bool = False) -> None:
        """Clear this machine's old leftovers and copies; `thoroughly`, the recent ones too."""
        raise NotImplementedError


storage = cast(BlobStorage, default_storage)
