"""Blobs on disk, where a name never holds half of its content, even after a power cut."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from tallyport.app.home import PRIVATE_FOLDER
from tallyport.app.store.storage import BlobStorage, Entry

_DRAFTS = "drafts"
_ABANDONED_SECONDS = 600


class DiskStorage(BlobStorage, FileSystemStorage):
    def __init__(self, location: Path, **options: Any) -> None:
        super().__init__(location, **options)
        self._root = Path(self.location)
        self.tidy()

    def _save(self, name: str, content: File[bytes]) -> str:
        try:
            self._write(Path(self.path(name)), content)
        except FileNotFoundError:
            # An erasure took the draft, or the folder while it was empty.
            self._write(Path(self.path(name)), content)
        return name

    def _write(self, target: Path, content: File[bytes]) -> None:
        _make_folder(self._root / _DRAFTS)
        descriptor, draft = mkstemp(dir=self._root / _DRAFTS, suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.writelines(content.chunks())
                stream.flush()
                os.fsync(descriptor)
            _make_folder(target.parent)
            Path(draft).replace(target)
            sync_folder(target.parent)
        except PermissionError:
            # Windows will not replace a file that is being read, and a name stands for its content.
            if not target.is_file():
                raise
        finally:
            Path(draft).unlink(missing_ok=True)

    def delete(self, name: str) -> None:
        """With the folders that it leaves empty, since they are named after it."""
        super().delete(name)
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (self._root / folder).rmdir()

    def walk(self, folder: str = "") -> Iterator[Entry]:
        for place, folders, names in os.walk(self._root / folder, onerror=_unless_gone):
            folders[:] = sorted(one for one in folders if Path(place, one) != self._root / _DRAFTS)
            for path in (Path(place, name) for name in sorted(names)):
                with suppress(FileNotFoundError):
                    size = path.stat().st_size
                    yield Entry(path.relative_to(self._root).as_posix(), size)

    def on_disk(self, name: str) -> AbstractContextManager[Path]:
        return nullcontext(Path(self.path(name)))

    def address(self, name: str) -> str:
        return self.path(name)

    def tidy(self, *, thoroughly: bool = False) -> None:
        for draft in (self._root / _DRAFTS).glob("*"):
            with suppress(FileNotFoundError, PermissionError):
                if thoroughly or time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()


def sync_folder(folder: Path) -> None:
    """A new name lasts only once its folder is written. Windows cannot be asked to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        sync_folder(folder.parent)


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
