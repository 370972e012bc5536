"""The backup's file: a plain tar, from a manifest to a seal over all that lies between.

Every later release has to read this form. Give a different one a new FORMAT, and keep this.
"""

from __future__ import annotations

import hashlib
import io
import re
import shutil
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from pydantic import BaseModel, NonNegativeInt, ValidationError

from tallyport.app.home import PRIVATE_FILE, home_path
from tallyport.core.problems import RefusedError

FORMAT = 1
_MANIFEST, _SEAL = "manifest.json", "seal"
_PART = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,120}"
_MEMBER = re.compile(rf"tables/{_PART}/\d+\.jsonl|home/{_PART}|blobs(/{_PART}){{2,8}}")
_IN_MEMORY = 8 << 20


class _Head(BaseModel):
    format: int


class Manifest(_Head):
    release: str
    made_at: str
    migrations: list[str]
    """The tables are as these left them."""
    last_ids: dict[str, NonNegativeInt]
    """By model. An id that was given out is never given again, even if its row has gone."""


class Writer:
    def __init__(self, stream: IO[bytes], manifest: Manifest) -> None:
        self._tar = tarfile.TarFile(fileobj=stream, mode="w")
        self._seal = hashlib.sha256()
        self.add(_MANIFEST, io.BytesIO(manifest.model_dump_json(indent=1).encode()))

    def add(self, name: str, content: IO[bytes]) -> str:
        """Returns the content's hash."""
        sha256 = _hash_of(content)
        self._seal.update(f"{sha256}  {name}\n".encode())
        member = tarfile.TarInfo(name)
        member.size, member.mode = content.seek(0, io.SEEK_END), PRIVATE_FILE
        content.seek(0)
        self._tar.addfile(member, content)
        _forget_members(self._tar)
        return sha256

    def finish(self) -> None:
        self.add(_SEAL, io.BytesIO(self._seal.hexdigest().encode()))
        self._tar.close()


def read_manifest(path: Path) -> Manifest:
    name, content = next(members := _members(path))
    text = content.read(_IN_MEMORY) if name == _MANIFEST else b""
    members.close()  # type: ignore[attr-defined]
    try:
        if _Head.model_validate_json(text).format != FORMAT:
            raise too_new(path)
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise damaged(path, "it does not begin with a manifest") from None


def read_members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Each is open until the next is asked for. Only the end shows that they were sound."""
    seal = hashlib.sha256()
    for position, (name, content) in enumerate(_members(path)):
        if name == _SEAL:
            if content.read(100) != seal.hexdigest().encode():
                raise damaged(path, "its content is not what was written")
            return
        seal.update(f"{_hash_of(content)}  {name}\n".encode(errors="replace"))
        content.seek(0)
        if _MEMBER.fullmatch(name):
            yield name, content
        elif position:
            raise damaged(path, f"no backup has a member named {name[:100]!r}")


def damaged(path: Path, cause: str) -> RefusedError:
    message = f"{path} is damaged, or is no backup: {cause}. Nothing was restored."
    return RefusedError("damaged_backup", f"{message} Use another copy.")


def too_new(path: Path) -> RefusedError:
    message = f"{path} was made by a newer Tallyport. Upgrade this one, and restore again."
    return RefusedError("newer_backup", message)


def _members(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    try:
        with tarfile.TarFile(path) as tar:
            while member := tar.next():
                _forget_members(tar)
                if not member.isreg() or member.issparse() or member.size < 0:
                    raise damaged(path, f"{member.name[:100]!r} is not a plain file")
                with SpooledTemporaryFile(_IN_MEMORY, dir=str(home_path())) as content:
                    shutil.copyfileobj(tar.extractfile(member), content)  # type: ignore[arg-type]
                    content.seek(0)
                    yield member.name, content
    except (tarfile.TarError, ValueError, OverflowError) as error:
        raise damaged(path, str(error)) from None
    raise damaged(path, "it ends too soon")


def _hash_of(content: IO[bytes]) -> str:
    content.seek(0)
    digest = hashlib.sha256()
    while chunk := content.read(1 << 20):
        digest.update(chunk)
    return digest.hexdigest()


def _forget_members(tar: tarfile.TarFile) -> None:
    """It would keep a note of each, and memory would grow with the data."""
    tar.members.clear()  # type: ignore[attr-defined]
