"""Books and rows in storage, as the table engine takes them."""

from __future__ import annotations

import io

import polars as pl

from tallyport.adapters.readers.books.stored import load_book
from tallyport.app.store.at_hand import at_hand, keep_at_hand
from tallyport.app.store.blobs import content_of, rows_name, store_rows, stored_book
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Edition, File, Table
from tallyport.core.errors import TransitionError
from tallyport.core.table_summary import TableSummary
from tallyport.tables.book import Book
from tallyport.tables.parts import Assembled, Part, assemble


def book_of(file: File) -> Book:
    if file.reading is None:
        raise TransitionError(f"{file.ref} has not been read yet.")
    return load_book(stored_book(file.sha256, reader_version=file.reading.reader_version))


def to_parquet(frame: pl.DataFrame) -> bytes:
    content = io.BytesIO()
    frame.write_parquet(content, compression_level=1, statistics=False)
    return content.getvalue()


def store_frame(frame: pl.DataFrame, *, partner: str) -> str:
    sha256 = store_rows(to_parquet(frame), partner=partner)
    keep_at_hand(sha256, frame)
    return sha256


def load_frame(sha256: str) -> pl.DataFrame:
    kept = at_hand(sha256)
    return pl.read_parquet(content_of(rows_name(sha256))) if kept is None else kept


def part_of(table: Table, without: list[str] | None = None) -> Part:
    summary = TableSummary.model_validate(table.summary)
    file = table.file
    return Part(file.name, file.sending, summary, load_frame(table.rows), without or [], table.pk)


def open_edition(edition: Edition) -> tuple[list[Part], Assembled]:
    shares = list(edition.shares.select_related("table__file__delivery"))
    parts = [part_of(share.table, share.without) for share in shares]
    exclusions = [exclusion["key"] for exclusion in edition.exclusions]
    return parts, assemble(parts, pack_of(shares[-1].table.file).schema, exclusions)
