"""A throwaway copy of the data folder, which only the calling thread sees."""

from __future__ import annotations

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from django.apps import apps
from django.core.files import File
from django.core.files.storage import default_storage, storages
from django.db import DEFAULT_DB_ALIAS, connection

from tallyport.app.home import home_path
from tallyport.app.store.disk import DiskStorage
from tallyport.app.store.models import ModelBudget, ModelCall
from tallyport.app.store.scratch import scratch_database
from tallyport.app.store.storage import BlobStorage
from tallyport.app.upkeep.backups.tables import insert, one_moment

_COPY = "replay"
_BATCH = 200
_WORTH_KEEPING = ("readings/", "derived/pages/")
"""These follow from a file's bytes alone, and applying would only make them again."""


@contextmanager
def sandbox() -> Iterator[None]:
    """Other threads still reach the real database, which is how calls to models are logged."""
    with ExitStack() as stack:
        # In the home, since it holds the same private data.
        folder = Path(stack.enter_context(TemporaryDirectory(".tmp", "replay-", home_path())))
        path = folder / "copy.sqlite3"
        (_back_up if connection.vendor == "sqlite" else _copy_rows)(path)
        stack.enter_context(scratch_database(path, DEFAULT_DB_ALIAS))
        # A call that was booked here would escape the real cap and log.
        ModelBudget.objects.update_or_create(pk=1, defaults={"daily_cap": 0})
        stack.enter_context(_scratch_blobs(folder))
        stack.enter_context(_events_unlogged())
        yield


def _back_up(path: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)


def _copy_rows(path: Path) -> None:
    models = list(apps.get_app_config("store").get_models())
    # The editor puts off checking references until it ends.
    with scratch_database(path, _COPY) as copy, one_moment(), copy.schema_editor() as editor:
        for model in models:
            editor.create_model(model)
        for model in (one for one in models if one is not ModelCall):
            insert(model, model._base_manager.iterator(_BATCH), using=_COPY)


class _Overlay(BlobStorage):
    def __init__(self, real: BlobStorage, scratch: Path) -> None:
        self._real, self._scratch = real, DiskStorage(scratch)

    def _holder(self, name: str) -> BlobStorage:
        return self._scratch if self._scratch.exists(name) else self._real

    def _open(self, name: str, mode: str = "rb") -> File[bytes]:
        return self._holder(name).open(name, mode)

    def _save(self, name: str, content: File[bytes]) -> str:
        if self.exists(name):
            return name
        is_real = name.startswith(_WORTH_KEEPING)
        return (self._real if is_real else self._scratch).save(name, content)

    def exists(self, name: str) -> bool:
        return self._holder(name).exists(name)

    def delete(self, name: str) -> None:
        self._holder(name).delete(name)

    def on_disk(self, name: str) -> AbstractContextManager[Path]:
        return self._holder(name).on_disk(name)

    def address(self, name: str) -> str:
        return self._holder(name).address(name)


@contextmanager
def _scratch_blobs(folder: Path) -> Iterator[None]:
    real = cast(BlobStorage, storages["default"])
    default_storage._wrapped = _Overlay(real, folder / "blobs")  # type: ignore[attr-defined]
    try:
        yield
    finally:
        default_storage._wrapped = real  # type: ignore[attr-defined]


@contextmanager
def _events_unlogged() -> Iterator[None]:
    """The log must not tell of what never happened. Errors in the rules did happen."""
    own, handlers = threading.get_ident(), list(logging.getLogger().handlers)

    def is_real(record: logging.LogRecord) -> bool:
        return record.thread != own or record.levelno >= logging.ERROR

    for handler in handlers:
        handler.addFilter(is_real)
    try:
        yield
    finally:
        for handler in handlers:
            handler.removeFilter(is_real)
