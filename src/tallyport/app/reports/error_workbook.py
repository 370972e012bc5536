"""A workbook of a dataset's problems, row by row, to send back to the partner."""

from __future__ import annotations

import polars as pl

from tallyport.app.stages.tables.assess import assess
from tallyport.app.store.frames import load_frame
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.core.headers import column_letters
from tallyport.core.problems import RefusedError
from tallyport.core.schema import Schema
from tallyport.tables.book import unpack
from tallyport.tables.findings import AT, TEXT, Finding
from tallyport.tables.outputs import cell_of
from tallyport.tables.parts import Part

_MOST_ROWS_A_CAUSE = 20_000


def error_sheets(file: File) -> dict[str, pl.DataFrame]:
    assessment = assess(file.table.dataset) if file.table else None
    if assessment is None or file.table is None:
        raise RefusedError("no_table", f"{file.ref} has no rows that count.")
    parts, schema = assessment.parts, pack_of(file).schema
    causes = [
        {"Holds the file": held, "Field": problem["field"], "Problem": problem["message"]}
        for held, key in (("yes", "problems"), ("no", "warnings"))
        for problem in assessment.columns[key]
    ]
    rows = [
        _rows_of(found, parts, schema) for found in assessment.findings if found.rows is not None
    ]
    totals = [
        {
            "File": part.name,
            "Sheet": total["place"]["sheet"],
            "Row": total["place"]["row"],
            "Column": column_letters(total["place"]["column"]),
            "Value": total["place"]["text"],
            "Problem": total["message"].partition(": ")[2],
        }
        for part in parts
        for total in part.summary.wrong_totals
    ]
    sheet, row, _ = unpack(pl.col(AT))
    names = pl.lit(pl.Series(file.table.summary["sheets"])).gather(sheet)
    skipped = load_frame(file.table.skipped).filter(pl.col("reason") != "empty")
    return {
        "Problems": pl.DataFrame(
            causes, dict.fromkeys(("Holds the file", "Field", "Problem"), pl.String)
        ),
        "Rows": pl.concat([*rows, pl.DataFrame(totals)], how="diagonal_relaxed"),
        "Rows not read as records": skipped.select(Sheet=names, Row=row, Reason="reason"),
    }


def _rows_of(found: Finding, parts: list[Part], schema: Schema) -> pl.DataFrame:
    assert found.rows is not None
    rows, name = found.rows.head(_MOST_ROWS_A_CAUSE), found.field
    cell = cell_of(name, rows, parts)
    texts = [pl.col(c).cast(pl.String) for c in (f"{TEXT}{name}", name) if c in rows.columns]
    listed = rows.select(
        File=cell["file"],
        Sheet=cell["sheet"],
        Row=cell["row"],
        Column=cell["column"] if name else pl.lit(None, pl.Int64),
        Header=pl.lit(parts[0].summary.mapping.get(name or ""), pl.String),
        Value=pl.coalesce(*texts, pl.lit(None, pl.String)),
        Problem=pl.lit(found.general or found.sentence[0].upper() + found.sentence[1:]),
        **{key: key for key in schema.key if rows[key].count()},
    )
    letters = {number: column_letters(number) for number in listed["Column"].drop_nulls().unique()}
    return listed.with_columns(
        pl.col("Column").replace_strict(letters, default=None, return_dtype=pl.String)
    )
