"""Rows as JSON Lines that mean the same in every database."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

from django.apps import apps
from django.db import connection, transaction
from django.db.models import AutoField, Max, Model

from tallyport.app.store.batches import batched
from tallyport.app.store.models import WorkerBeat

_ROWS_AT_ONCE = 200
_PIECE_BYTES = 4 << 20


def kept_models() -> list[type[Model]]:
    """Sessions, failed sign-ins and the queue are left out too: nothing rests on them."""
    return [one for one in apps.get_app_config("store").get_models() if one is not WorkerBeat]


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query sees the database as the first did, and no writer has to wait."""
    if connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # Django's own transaction would take the write lock.
    connection.cursor().execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.rollback()


def pieces_of(model: type[Model]) -> Iterator[bytes]:
    """Each starts with the names of the columns."""
    columns = [field.attname for field in model._meta.concrete_fields]
    piece = bytearray()
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(_ROWS_AT_ONCE):
        piece += (b"" if piece else _line(columns)) + _line(row)
        if len(piece) > _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    if piece:
        yield bytes(piece)


def rows_in(piece: IO[bytes], model: type[Model]) -> Iterator[Model]:
    known = {field.attname: field for field in model._meta.concrete_fields}
    fields = [known[column] for column in json.loads(piece.readline())]
    for line in piece:
        values = zip(fields, json.loads(line), strict=True)
        yield model(**{field.attname: field.to_python(value) for field, value in values})


def insert(model: type[Model], rows: Iterable[Model], *, using: str) -> None:
    for batch in batched(rows, _ROWS_AT_ONCE):
        model._base_manager.using(using).bulk_create(batch)


def last_ids() -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for model in _numbered():
            if connection.vendor == "postgresql":
                ask = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')::regclass)"
            else:
                ask = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(ask, [model._meta.db_table])
            found[name_of(model)] = cursor.fetchone()[0] or 0
    return found


def go_on_from(ids: dict[str, int]) -> None:
    with connection.cursor() as cursor:
        for model in _numbered():
            highest = model._base_manager.aggregate(last=Max("pk"))["last"] or 0
            table, last = model._meta.db_table, max(ids.get(name_of(model), 0), highest)
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                ask = "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s, %s)"
                cursor.execute(ask, [table, last or 1, last > 0])


def name_of(model: type[Model]) -> str:
    return model.__name__.lower()


def _numbered() -> list[type[Model]]:
    return [model for model in kept_models() if isinstance(model._meta.pk, AutoField)]


def _line(values: Iterable[Any]) -> bytes:
    return json.dumps(list(values), default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """Django's own encoder would drop the microseconds."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup has no form for {type(value).__name__}.")
