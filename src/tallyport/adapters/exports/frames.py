"""A table in any of the formats."""

from __future__ import annotations

import io
from typing import BinaryIO

import polars as pl

from tallyport.adapters.exports.jsonl import escape, to_json
from tallyport.core.printable import UNSAFE

_BATCH = 20_000


def flattened(frame: pl.LazyFrame) -> pl.LazyFrame:
    """Each field and each other column of the file as a column, and no evidence."""
    types = frame.collect_schema()
    taken, columns = set(types), []
    for name, dtype in types.items():
        if isinstance(dtype, pl.Struct) and name != "evidence":
            labels = []
            for inner in (field.name for field in dtype.fields):
                # polars would take these names for patterns that choose other columns.
                is_pattern = inner == "*" or (inner.startswith("^") and inner.endswith("$"))
                labels.append(f"{name}.{inner}" if inner in taken or is_pattern else inner)
                taken.add(labels[-1])
            renamed = pl.col(name).struct.rename_fields(labels)
            columns += [renamed.struct.field(label) for label in labels]
        elif name != "evidence" and dtype != pl.List(pl.String):
            columns.append(pl.col(name))
    return frame.select(columns)


def stacked(records: pl.DataFrame, tables: list[pl.DataFrame]) -> pl.DataFrame:
    """Documents' records above tables' rows, each field in the form that the records have."""
    shaped = [records]
    for table in tables:
        for name in set(table.columns) & set(records.columns):
            is_list, wanted = isinstance(table[name].dtype, pl.List), records[name].dtype
            if is_list and wanted == pl.String:
                items = table[name].cast(pl.List(pl.String)).to_list()
                texts = [to_json(one) if one else None for one in items]
                table = table.with_columns(pl.Series(name, texts, pl.String))
            elif not is_list and isinstance(wanted, pl.List):
                table = table.drop(name)
        shaped.append(table)
    return pl.concat(shaped, how="diagonal_relaxed")


def write_frame(frame: pl.DataFrame, *, format: str, name: str, stream: BinaryIO) -> None:
    if format == "xlsx":
        from tallyport.adapters.exports.xlsx import write_sheets

        write_sheets({name: _lists_as_text(frame)}, stream)
    elif format == "parquet":
        content = io.BytesIO()
        frame.write_parquet(content)
        stream.write(content.getbuffer())
    elif format == "csv":
        header = pl.DataFrame([frame.columns], orient="row")
        for part in (header, *_lists_as_text(frame).iter_slices(_BATCH)):
            text = _kept_as_text(part).write_csv(include_header=False, line_terminator="\r\n")
            stream.write(text.encode())
    else:
        write_lines(frame.lazy(), stream)


def write_lines(frame: pl.LazyFrame, stream: BinaryIO) -> None:
    for batch in frame.collect_batches(chunk_size=_BATCH):
        stream.write(escape(batch.write_ndjson()).encode())


def _lists_as_text(frame: pl.DataFrame) -> pl.DataFrame:
    lists = pl.selectors.list()
    return frame.with_columns(lists.cast(pl.List(pl.String)).list.join("; "))


def _kept_as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """A spreadsheet would run some text as a formula; an apostrophe before it prevents that."""
    text = pl.selectors.string().str.replace_all(UNSAFE, "\ufffd")
    return frame.with_columns(text.str.replace(r"^(\s*[=+\-@])", "'$1"))
