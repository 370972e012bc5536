"""Records as files. Each format's library is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from tallyport.core.plain import Json
    from tallyport.core.schema import Schema

TEXT_FORMATS = ("jsonl", "csv")
FORMATS = (*TEXT_FORMATS, "xlsx", "parquet")


def write_export(rows: Iterable[Json], *, format: str, schema: Schema, stream: BinaryIO) -> None:
    import_module(f"{__name__}.{format}").write(rows, schema=schema, stream=stream)
