"""Opening a ZIP, be it an archive or an Office file, without believing what it says of itself."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import IO

from tallyport.adapters.readers import limits
from tallyport.core.problems import RefusedError

_LISTED = b"PK\x01\x02"
_MOST_LISTED = 25 * limits.MAX_ARCHIVE_MEMBERS
"""Folders, litter and the members of stored inner archives are listed too."""


@dataclass(slots=True)
class Allowance:
    """What an archive and those nested in it may still unpack to."""

    packed: int
    unpacked: int = 0
    count: int = 0

    def spend(self, entries: list[zipfile.ZipInfo]) -> None:
        # The declared sizes are binding: no entry is read beyond its own.
        self.spend_sizes([entry.file_size for entry in entries])

    def spend_sizes(self, sizes: list[int]) -> None:
        unpacked, count = self.unpacked + sum(sizes), self.count + len(sizes)
        plausible = max(limits.MAX_FILE_BYTES, self.packed * limits.MAX_COMPRESSION_RATIO)
        if unpacked > (most := min(plausible, limits.MAX_UNPACKED_BYTES)):
            raise RefusedError(
                "too_large",
                f"The archive is too large: it unpacks to {unpacked / limits.MB:,.0f} MB, and the "
                f"limit for one of its size is {most // limits.MB:,} MB. Send the files apart.",
            )
        if count > limits.MAX_ARCHIVE_MEMBERS:
            raise _too_many(count)
        self.unpacked, self.count = unpacked, count


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """zipfile makes an object of each name at once, so they are counted first."""
    stream.seek(0)
    listed = sum(chunk.count(_LISTED) for chunk in iter(lambda: stream.read(limits.MB), b""))
    if listed > _MOST_LISTED:
        raise _too_many(listed)
    size, archive = stream.tell(), zipfile.ZipFile(stream)
    if sum(entry.compress_size for entry in archive.infolist()) > size:
        raise zipfile.BadZipFile  # Its members overlap.
    return archive


def check_method(entry: zipfile.ZipInfo) -> None:
    """zipfile inflates the other methods without bound, whatever size is asked for."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RefusedError(
            "unsupported",
            "The file is packed with an unsupported compression method. "
            "Zip it again with the standard one (Deflate).",
        )


def chunks_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    """Its content, which must be just as long as declared."""
    check_method(entry)
    longer = copy(entry)
    longer.file_size += 1  # Or zipfile would drop what follows in silence.
    with archive.open(longer) as stream:
        size = 0
        while chunk := stream.read(limits.MB):
            size += len(chunk)
            yield chunk
    if size != entry.file_size:
        raise zipfile.BadZipFile


def _too_many(count: int) -> RefusedError:
    return RefusedError(
        "too_many_members",
        f"The archive holds too many files: {count:,}, and the limit is "
        f"{limits.MAX_ARCHIVE_MEMBERS:,}. Send them in several archives.",
    )
