"""Putting a backup into an empty installation: all of it, or nothing."""

from __future__ import annotations

import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

from django.core.files import File
from django.db import DEFAULT_DB_ALIAS, DataError, transaction

from tallyport.app.home import PRIVATE_FOLDER, home_path
from tallyport.app.store import models
from tallyport.app.store.credentials import adopt_key
from tallyport.app.store.disk import DiskStorage
from tallyport.app.store.locks import locked
from tallyport.app.store.places import export_aliases
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.backups import tables
from tallyport.app.upkeep.backups.container import Manifest, read_manifest, read_members
from tallyport.app.upkeep.backups.making import HOME_FILES, KEY_FILE
from tallyport.app.upkeep.backups.staging import STAGED, staged
from tallyport.app.upkeep.census import UPKEEP
from tallyport.core.errors import OutageError, UsageError
from tallyport.core.problems import RefusedError

SCRATCH = "restore.tmp"
_BEGUN = "restore.begun"
"""Names the storage whose blobs are those of a restore that did not end."""
_INCIDENTAL = (models.Night, models.Alert, models.StageTally, models.SigningKey)
"""What a worker writes with nothing to do."""


def restore(backup: Path) -> tuple[Manifest, Counter[str]]:
    if not backup.is_file():
        raise UsageError(f"There is no file at {backup}.")
    manifest, folder = read_manifest(backup), home_path() / SCRATCH
    with locked(UPKEEP):
        _require_no_rows()
        _take_back_blobs()
        if found := next(storage.walk(), None):
            raise _not_empty(f"its storage holds {storage.address(found.name)}")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(PRIVATE_FOLDER)
        try:
            with staged(backup, manifest, folder=folder):
                counts = _put_in_place(backup, manifest, folder)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    return manifest, counts


def _put_in_place(backup: Path, manifest: Manifest, folder: Path) -> Counter[str]:
    """The rows come last, in one transaction: until it ends, the installation is empty."""
    counts, aside = Counter(blobs=0, rows=0), DiskStorage(folder)
    (home_path() / _BEGUN).write_text(storage.address(""), "utf-8")
    try:
        for name, content in read_members(backup):
            place, _, within = name.partition("/")
            if place == "blobs":
                storage.save(within, File(content))
                counts["blobs"] += 1
            elif place == "home" and within in (*HOME_FILES, KEY_FILE):
                aside.save(within, File(content))
        with transaction.atomic():
            _require_no_rows()
            counts["rows"] = _copy_rows()
            tables.go_on_from(manifest.last_ids)
            if aside.exists(KEY_FILE):
                adopt_key(folder / KEY_FILE)
            for name in filter(aside.exists, HOME_FILES):
                (folder / name).replace(home_path() / name)
            export_aliases()
    except Exception:
        with suppress(OutageError, RefusedError):
            _require_no_rows()
            _take_back_blobs()
        raise
    (home_path() / _BEGUN).unlink()
    return counts


def _copy_rows() -> int:
    for incidental in _INCIDENTAL:
        incidental._base_manager.all().delete()
    count = 0
    for model in tables.kept_models():
        rows = model._base_manager.using(STAGED).order_by("pk")
        try:
            tables.insert(model, rows.iterator(200), using=DEFAULT_DB_ALIAS)
        except DataError as error:
            cause = str(error).partition("\n")[0]
            message = (
                f"This database cannot hold a value in the table {tables.name_of(model)}: {cause}. "
                "Nothing was restored. Restore into the kind of database that it came from."
            )
            raise RefusedError("unfit_value", message) from None
        count += rows.count()
    return count


def _require_no_rows() -> None:
    if models.WorkerBeat.objects.live().exists():
        raise RefusedError("running", "A server or worker is running here. Stop it, then restore.")
    for model in tables.kept_models():
        if model not in _INCIDENTAL and model._base_manager.exists():
            raise _not_empty(f"its database has rows in the table {tables.name_of(model)}")


def _take_back_blobs() -> None:
    begun = home_path() / _BEGUN
    if begun.is_file() and begun.read_text("utf-8") == storage.address(""):
        for entry in list(storage.walk()):
            storage.delete(entry.name)
        storage.tidy(thoroughly=True)
        begun.unlink()


def _not_empty(cause: str) -> RefusedError:
    return RefusedError(
        "not_empty",
        f"This installation is not empty: {cause}. Nothing was changed. Restore into a new "
        "TALLYPORT_HOME, with a new DATABASE_URL and TALLYPORT_STORAGE_URL if you set them.",
    )
