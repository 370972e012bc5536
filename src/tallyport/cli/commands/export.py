"""`export`: records on standard output or in a file."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from tallyport.adapters.exports.jsonl import write_records
from tallyport.adapters.pack_loader import load_pack
from tallyport.app.reports.rows import latest_rows, published_rows
from tallyport.app.reports.selection import select_pack
from tallyport.cli.options import optional_date, pairs
from tallyport.cli.output import format_of, opened
from tallyport.cli.partners import partner_filter
from tallyport.core.errors import UsageError
from tallyport.core.schema import Schema

if TYPE_CHECKING:
    import polars as pl


def export(arguments: Namespace) -> int:
    schema = load_pack(select_pack(arguments.pack)).schema
    format = format_of(arguments) or "jsonl"
    partner = partner_filter(arguments.partner)
    records = (latest_rows if arguments.all else published_rows)(pack=schema.name, partner=partner)
    if schema.reads == "documents" and (arguments.as_of or arguments.where):
        raise UsageError("--as-of and --where choose among the rows of tables.")
    if schema.reads == "documents" and format == "jsonl":
        with opened(arguments.output) as stream:
            write_records(records, stream)
        return 0
    # On demand: JSON Lines of documents need none of this.
    import polars as pl

    from tallyport.adapters.exports.frames import flattened, stacked, write_frame, write_lines
    from tallyport.adapters.exports.records import records_frame

    if arguments.as_of or arguments.where:
        records = iter(())
    tables = _tables(arguments, schema, partner)
    # A wrong filter is found before the output file is emptied.
    tables = chain(list(islice(tables, 1)), tables)
    if format == "jsonl":
        with opened(arguments.output) as stream:
            write_records(records, stream)
            for table in tables:
                write_lines(table, stream)
        return 0
    frames = [flattened(table).collect() for table in tables]
    if schema.reads != "tables" or not frames:
        own = records_frame(records, schema, nested=format == "parquet")
        whole = stacked(flattened(own.lazy()).collect(), frames)
    else:
        whole = pl.concat(frames, how="diagonal_relaxed")
    with opened(arguments.output) as stream:
        write_frame(whole, format=format, name=schema.name, stream=stream)
    return 0


def _tables(arguments: Namespace, schema: Schema, partner: str | None) -> Iterator[pl.LazyFrame]:
    from tallyport.app.reports.table_rows import table_rows

    return table_rows(
        schema,
        partner=partner,
        as_of=optional_date(arguments.as_of, where="--as-of"),
        latest=arguments.all,
        conditions=pairs(arguments.where, form="--where NAME=VALUE"),
    )
