"""Finding the files at some paths and keeping their bytes."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from tallyport.adapters.folders import walk
from tallyport.adapters.readers.archive import is_archive, members
from tallyport.adapters.readers.limits import check_size
from tallyport.app.store.blobs import original_on_disk, store_original
from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line
from tallyport.core.problems import RefusedError

_LONGEST_NAME = 255


@dataclass(frozen=True, slots=True)
class Arrival:
    name: str
    origin: str
    sha256: str = ""
    size: int = 0
    refusal: RefusedError | None = None
    archive: str = ""
    """The hash of the archive that it came in."""


def list_files(paths: Sequence[Path]) -> list[Path]:
    """Each file once, in the order named; within a folder, by name."""
    found: dict[Path, None] = {}
    for path in paths:
        if not (path.is_dir() or path.is_file()):
            raise UsageError(f"There is no file or folder at {path}.")
        found |= dict.fromkeys(_walk(path.absolute()) if path.is_dir() else [path.absolute()])
    return list(found)


def gather(path: Path, *, partner: str = "") -> list[Arrival]:
    """One arrival for a file, or one for each member of an archive."""
    whole = Arrival(one_line(path.name), one_line(str(path)))
    try:
        source = path.open("rb")
    except OSError as error:
        message = f"The file cannot be opened: {error.strerror}. Check it and run again."
        return [replace(whole, refusal=RefusedError("unreadable", message))]
    with source:
        return gather_stream(source, path.name, origin=str(path), partner=partner)


def gather_stream(source: IO[bytes], name: str, *, origin: str, partner: str = "") -> list[Arrival]:
    sha256, size = store_original(source, partner=partner)
    whole = Arrival(one_line(name)[-_LONGEST_NAME:], one_line(origin), sha256, size)
    try:
        check_size(size)
        with original_on_disk(sha256) as path:
            return list(_unpack(whole, path, partner)) if is_archive(path) else [whole]
    except RefusedError as refusal:
        return [replace(whole, refusal=refusal)]


def _unpack(archive: Arrival, path: Path, partner: str) -> Iterator[Arrival]:
    for member in members(path):
        name = one_line(member.name)
        origin = f"{archive.origin}/{name}"
        if member.refusal:
            # It has no bytes of its own to keep, so the archive stands as its original.
            yield replace(archive, name=name, origin=origin, refusal=member.refusal)
        else:
            stored = store_original(io.BytesIO(member.content), partner=partner)
            yield Arrival(name, origin, *stored, archive=archive.sha256)


def _walk(folder: Path) -> list[Path]:
    try:
        return list(walk(folder, follow_links=True))
    except OSError as error:
        message = f"The folder {error.filename} cannot be opened: {error.strerror}."
        raise UsageError(message) from error
