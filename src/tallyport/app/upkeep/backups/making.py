"""Writing a backup while the work goes on."""

from __future__ import annotations

import io
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
from tallyport.app.store.models import Pin
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.backups import tables
from tallyport.app.upkeep.backups.container import FORMAT, Manifest, Writer
from tallyport.app.upkeep.census import UPKEEP, Kind, blob_named, needs
from tallyport.core.errors import UsageError

HOME_FILES = ("secret.key", DUMP_FILE)
KEY_FILE = "credentials.key"
_KEPT = (Kind.ORIGINAL, Kind.READING, Kind.ROWS, Kind.PHOTO)


def back_up(path: Path) -> tuple[Counter[str], list[str]]:
    """How much it holds, and the first blobs that were missing or altered already."""
    # Nothing is removed meanwhile, so every blob that the rows name is there to be copied.
    with _replacing(path) as stream, locked(UPKEEP), closing(sqlite3.connect("")) as wanted:
        # A temporary table, where a set would grow in memory.
        wanted.execute(
            "CREATE TABLE needs (key, name, is_sound DEFAULT 0, PRIMARY KEY (key, name))"
        )
        with tables.one_moment():
            writer = Writer(stream, _manifest())
            for model in tables.kept_models():
                for number, piece in enumerate(tables.pieces_of(model), 1):
                    writer.add(f"tables/{tables.name_of(model)}/{number}.jsonl", io.BytesIO(piece))
            named = ((blob_named(need.name).key, need.name) for need in needs())
            wanted.executemany("INSERT OR IGNORE INTO needs (key, name) VALUES (?, ?)", named)
        if key := credentials_key():
            writer.add(f"home/{KEY_FILE}", io.BytesIO(key))
        for name in HOME_FILES:
            if (file := home_path() / name).is_file() and file.stat().st_size:
                with file.open("rb") as content:
                    writer.add(f"home/{name}", content)
        blobs = _add_blobs(writer, wanted)
        writer.finish()
        unsound = wanted.execute("SELECT name FROM needs WHERE NOT is_sound ORDER BY name LIMIT 20")
        return Counter(blobs=blobs, bytes=stream.tell()), [name for (name,) in unsound]


def _add_blobs(writer: Writer, wanted: sqlite3.Connection) -> int:
    count = 0
    for blob in (blob_named(entry.name) for entry in storage.walk()):
        # A model's stored answer is found by the very picture that it was shown.
        if not (blob.kind in _KEPT or (blob.kind is Kind.PAGE and "-for-model" in blob.name)):
            continue
        is_needed = wanted.execute("SELECT 1 FROM needs WHERE key = ?", [blob.key]).fetchone()
        # With a pin, it came after these rows or is on its way out. Without, it may be precious.
        if is_needed or not Pin.objects.filter(key=blob.key).exists():
            with storage.open(blob.name) as content:
                is_sound = blob.may_have(writer.add(f"blobs/{blob.name}", content))
            note = "UPDATE needs SET is_sound = ? WHERE key = ? AND name = ?"
            wanted.execute(note, [is_sound, blob.key, blob.name])
            count += 1
    return count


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
