"""ZIP archives and saved mails, opened in memory: no member's name ever reaches the disk."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from tallyport.adapters.litter import is_litter
from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.formats import ZIP_ERRORS, ZIP_SIGNATURES, is_mail, package_kind
from tallyport.adapters.readers.pool import Readers
from tallyport.adapters.readers.zips import Allowance, chunks_of, open_zip
from tallyport.core.problems import RefusedError

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_LONGEST_NAME = 200
_MAIL_HEAD = 16_384


@dataclass(frozen=True, slots=True)
class Member:
    """A file from an archive: its content, or else why it was refused."""

    name: str
    content: bytes = b""
    refusal: RefusedError | None = None


def is_archive(path: Path) -> bool:
    """Whether this is a mail or a ZIP of files, sound or not. A document may be a ZIP too."""
    with path.open("rb") as stream:
        return _is_archive(stream)


def members(path: Path) -> Iterator[Member]:
    """Every file, nested archives included. A bad archive is refused before its first member."""
    size = path.stat().st_size
    limits.check_size(size)
    with path.open("rb") as stream, Readers() as readers:
        yield from _unpack(stream, depth=1, allowance=Allowance(size), readers=readers)


def _is_archive(stream: IO[bytes]) -> bool:
    head = stream.read(_MAIL_HEAD)
    if not head.startswith(ZIP_SIGNATURES):
        return is_mail(head)
    try:
        return package_kind(stream) == "zip"
    except RefusedError:
        return not head[30:].startswith((b"[Content_Types].xml", b"_rels/", b"mimetype"))


def _unpack(
    stream: IO[bytes], *, depth: int, allowance: Allowance, readers: Readers
) -> Iterator[Member]:
    if depth > limits.MAX_ARCHIVE_DEPTH:
        raise RefusedError(
            "too_deep",
            f"Archives are nested too deep: the limit is {limits.MAX_ARCHIVE_DEPTH} levels. "
            "Unpack this one and send its files.",
        )
    is_zip = stream.read(4) in ZIP_SIGNATURES
    stream.seek(0)
    files = _zipped(stream, allowance) if is_zip else _mailed(stream, allowance, readers)
    for name, content_of in files:
        try:
            content = content_of()
            if _is_archive(io.BytesIO(content)):
                yield from _unpack(
                    io.BytesIO(content), depth=depth + 1, allowance=allowance, readers=readers
                )
            else:
                yield Member(name, content)
        except RefusedError as refusal:
            yield Member(name, refusal=refusal)


def _mailed(
    stream: IO[bytes], allowance: Allowance, readers: Readers
) -> Iterator[tuple[str, Callable[[], bytes]]]:
    if not (files := readers.unpack_mail(stream.read())):
        raise RefusedError("empty", "The mail has no text and no attachment. Ask for it again.")
    allowance.spend_sizes([len(file.content) for file in files])
    for file in files:
        yield _base_name(file.name), partial(bytes, file.content)


def _zipped(stream: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, Callable[[], bytes]]]:
    try:
        archive = open_zip(stream)
    except ZIP_ERRORS as error:
        raise refusals.truncated("ZIP archive") from error
    with archive:
        entries = [entry for entry in archive.infolist() if not _is_litter(entry)]
        if not entries:
            raise RefusedError("empty", "The ZIP archive is empty. Ask for it again.")
        if all(entry.flag_bits & _ENCRYPTED_FLAG for entry in entries):
            raise refusals.encrypted("ZIP archive")
        allowance.spend(entries)
        for entry in entries:
            yield _safe_name(entry), partial(_content, archive, entry)


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise refusals.encrypted("file")
    limits.check_size(entry.file_size)
    try:
        return b"".join(chunks_of(archive, entry))
    except (*ZIP_ERRORS, zlib.error, ValueError) as error:
        raise refusals.truncated("file") from error


def _is_litter(entry: zipfile.ZipInfo) -> bool:
    parts = re.split(r"[/\\]", entry.filename)
    return not parts[-1] or any(map(is_litter, parts))


def _safe_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return _base_name(name)


def _base_name(name: str) -> str:
    base = re.split(r"[/\\]", name)[-1].replace(":", "_")
    return "".join(filter(str.isprintable, base)).strip(" .")[-_LONGEST_NAME:] or "unnamed"
