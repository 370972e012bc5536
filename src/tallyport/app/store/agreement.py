"""What is kept outside the database, and must still be the same for every process that uses it."""

from __future__ import annotations

import hashlib
import os
import uuid
from functools import lru_cache
from pathlib import Path

from django.db import connection
from filelock import FileLock

from tallyport.adapters.pack_loader import installed_packs
from tallyport.app.home import credentials_key, home_path, private_file
from tallyport.app.store.sessions import MisfitError
from tallyport.app.store.workers import other_workers

_WAYS_OUT = {
    "storage": (
        "keeps its files in another place",
        "Set the same TALLYPORT_STORAGE_URL everywhere, or use one data folder.",
    ),
    "key": (
        "has another key for credentials",
        "Set the same TALLYPORT_CREDENTIALS_KEY everywhere.",
    ),
    "places": (
        "has another GeoNames dump",
        "Stop the workers, and put the same geonames.sqlite3 in every data folder, or in none.",
    ),
    "packs": ("has other packs installed", "Stop the workers, and install the same ones for all."),
    "models": (
        "uses other models",
        "Stop the workers, and set the same TALLYPORT_TEXT_MODEL and TALLYPORT_VISION_MODEL.",
    ),
}


def require_agreement(*, is_worker: bool = False) -> None:
    """The workers that are alive set the standard, so it is changed by stopping them all."""
    if connection.vendor == "sqlite":
        return
    others = list(other_workers())
    mine = own_setup(is_worker=is_worker) if others else {}
    for worker in others:
        for topic in (name for name in mine if worker.setup.get(name, mine[name]) != mine[name]):
            difference, way_out = _WAYS_OUT[topic]
            who = f"The worker on {worker.host} (process {worker.pid})"
            raise MisfitError(f"{who} uses the same database, but {difference}. {way_out}")


def own_setup(*, is_worker: bool) -> dict[str, str]:
    if connection.vendor == "sqlite":
        return {}
    from tallyport.adapters.gazetteer.dump import DUMP_FILE

    bucket, dump = os.environ.get("TALLYPORT_STORAGE_URL", "").rstrip("/"), home_path() / DUMP_FILE
    setup = {"storage": bucket or _folder_id()}
    # Otherwise all have one folder, and so the same key file and dump.
    if bucket:
        setup["key"] = hashlib.sha256(credentials_key().rstrip(b"=")).hexdigest()[:16]
        setup["places"] = _hash(dump, dump.stat().st_mtime_ns) if dump.exists() else ""
    if is_worker:
        models = (os.environ.get(f"TALLYPORT_{kind}_MODEL", "") for kind in ("TEXT", "VISION"))
        setup |= {"packs": " ".join(installed_packs()), "models": " ".join(models)}
    return setup


def _folder_id() -> str:
    """Not its path, which two machines may share as well as differ in."""
    with FileLock(private_file("folder.lock")):
        path = private_file("folder.id")
        if not path.read_text("ascii"):
            path.write_text(uuid.uuid4().hex, "ascii")
        return path.read_text("ascii")


@lru_cache(maxsize=1)
def _hash(path: Path, changed_at: int) -> str:
    """Of its size and ends: a dump may be gigabytes, and every command asks."""
    with path.open("rb") as file:
        head, size = file.read(1 << 20), file.seek(0, os.SEEK_END)
        file.seek(max(0, size - (1 << 20)))
        return hashlib.sha256(b"%d" % size + head + file.read()).hexdigest()[:16]
