"""Writing a backup while the work goes on."""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from tallyport.adapters.gazetteer.dump import DUMP_FILE
from tallyport.app.home import credentials_key, home_path
from tallyport.app.store.disk import sync_folder
from tallyport.app.store.locks import locked
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.backups import tables
from tallyport.app.upkeep.backups.container import FORMAT, Manifest, Writer
from tallyport.app.upkeep.census import UPKEEP, Kind, blob_named, needs
from tallyport.core.errors import UsageError

HOME_FILES = ("secret.key", DUMP_FILE)
KEY_FILE = "credentials.key"
_KEPT = (Kind.ORIGINAL, Kind.READING, Kind.ROWS, Kind.PHOTO)
_MOST_NAMED = 20


def back_up(path: Path) -> tuple[Counter[str], list[str]]:
    """How much it holds, and the first blobs that were missing or altered already."""
    counts, unsound = Counter(blobs=0), list[str]()
    # Nothing is removed meanwhile, so every blob that the rows name is there to be copied.
    with _replacing(path) as stream, locked(UPKEEP):
        with tables.one_moment():
            writer = Writer(stream, _manifest())
            for model in tables.kept_models():
                for number, piece in enumerate(tables.pieces_of(model), 1):
                    writer.add(f"tables/{tables.name_of(model)}/{number}.jsonl", io.BytesIO(piece))
        if key := credentials_key():
            writer.add(f"home/{KEY_FILE}", io.BytesIO(key))
        for name in HOME_FILES:
            if (file := home_path() / name).is_file() and file.stat().st_size:
                with file.open("rb") as content:
                    writer.add(f"home/{name}", content)
        for entry in storage.walk():
            blob = blob_named(entry.name)
            # A model's stored answer is found by the very picture that it was shown.
            if blob.kind in _KEPT or (blob.kind is Kind.PAGE and "-for-model" in blob.name):
                with storage.open(blob.name) as content:
                    sha256 = writer.add(f"blobs/{blob.name}", content)
                counts["blobs"] += 1
                if not blob.may_have(sha256) and len(unsound) < _MOST_NAMED:
                    unsound.append(blob.name)
        for need in needs():
            if len(unsound) < _MOST_NAMED and not storage.exists(need.name):
                unsound.append(need.name)
        writer.finish()
        counts["bytes"] = stream.tell()
    return counts, sorted(set(unsound))


def _manifest() -> Manifest:
    applied = MigrationRecorder(connection).applied_migrations()
    return Manifest(
        format=FORMAT,
        release=version("tallyport"),
        made_at=timezone.now().isoformat(),
        migrations=sorted(name for app, name in applied if app == "store"),
        last_ids=tables.last_ids(),
    )


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which takes the name once it is whole."""
    if path.resolve().is_relative_to(home_path().resolve()):
        raise UsageError(f"{path} is in the data folder. Keep a backup somewhere else.")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file. Give the name of the file to write.")
    try:
        descriptor, draft = mkstemp(".part", f"{path.name}.", path.parent)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
        sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)
