"""A workbook of a dataset's problems, row by row, to send back to the partner."""

from __future__ import annotations

import re

import polars as pl

from tallyport.app.stages.tables.assess import AWAITING_APPROVAL, assess
from tallyport.app.store.frames import load_frame
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Table
from tallyport.app.store.rulings import is_rejected
from tallyport.core.headers import column_letters
from tallyport.core.problems import Kind, RefusedError
from tallyport.core.schema import Schema
from tallyport.tables.book import unpack
from tallyport.tables.findings import AT, TEXT, Finding
from tallyport.tables.outputs import cell_of
from tallyport.tables.parts import Part

_MOST_ROWS_A_CAUSE = 20_000
_CAUSE = ("Must be put right", "Header", "Problem")
_ROW = dict.fromkeys(("File", "Sheet", "Row", "Column", "Header", "Value", "Problem"), pl.Null)
_ABOUT_THE_REVIEW = (AWAITING_APPROVAL, "taken_down", "unsure_column", "guessed_words")
_VERBS = "Approve|Ask|Check|Confirm|Correct|Give|Keep|Map|Name|Reject|Say|Send|Skip|Supply"
_ADVICE = re.compile(rf'(\. (?:{_VERBS})|; ask) [^"]*$')


def error_sheets(file: File) -> dict[str, pl.DataFrame]:
    assessment = assess(file.table.dataset) if file.table else None
    if assessment is None or file.replaced_by_id or is_rejected(file):
        raise RefusedError("no_table", f"{file.ref} has no rows that count.")
    parts, schema = assessment.parts, pack_of(file).schema
    causes = [
        {
            "Must be put right": held,
            "Header": next(
                filter(None, (p.summary.mapping.get(found["field"]) for p in parts)), None
            ),
            "Problem": _without_advice(found["message"]),
        }
        for held, key in (("yes", "problems"), ("no", "warnings"))
        for found in assessment.columns[key]
        if found["code"] not in _ABOUT_THE_REVIEW
    ]
    holding, warned = (
        [
            _rows_of(found, parts, schema)
            for found in assessment.findings
            if found.rows is not None and (found.kind is Kind.WARNING) == is_warning
        ]
        for is_warning in (False, True)
    )
    totals = [
        {
            "File": part.name,
            "Sheet": total["place"]["sheet"],
            "Row": total["place"]["row"],
            "Column": column_letters(total["place"]["column"]),
            "Header": part.summary.mapping.get(total["field"]),
            "Value": total["place"]["text"],
            "Problem": _without_advice(re.sub(r"^.*?[Rr]ow [\d,]+: ", "", total["message"])),
        }
        for part in parts
        for total in part.summary.wrong_totals
    ]
    listed = pl.concat(
        [pl.DataFrame(schema=_ROW), *holding, pl.DataFrame(totals), *warned], how="diagonal_relaxed"
    )
    tables = Table.objects.in_bulk([part.id for part in parts])
    skipped = pl.concat(_skipped(part, tables[part.id]) for part in parts)
    return {
        "Problems": pl.DataFrame(causes, dict.fromkeys(_CAUSE, pl.String)),
        "Rows": listed,
        "Rows not read as records": skipped,
    }


def _without_advice(message: str) -> str:
    """The way out that a message names is for the analyst; the partner needs only the cause."""
    cause = _ADVICE.sub(".", message)
    return cause[0].upper() + cause[1:]


def _skipped(part: Part, table: Table) -> pl.DataFrame:
    sheet, row, _ = unpack(pl.col(AT))
    return (
        load_frame(table.skipped)
        .filter(pl.col("reason") != "empty")
        .with_columns(
            File=pl.lit(part.name), Sheet=pl.lit(pl.Series(part.summary.sheets)).gather(sheet)
        )
        .select("File", "Sheet", Row=row, Reason="reason")
    )


def _rows_of(found: Finding, parts: list[Part], schema: Schema) -> pl.DataFrame:
    assert found.rows is not None
    rows, name = found.rows.head(_MOST_ROWS_A_CAUSE), found.field
    cell = cell_of(name, rows, parts)
    texts = [pl.col(c).cast(pl.String) for c in (f"{TEXT}{name}", name) if c in rows.columns]
    headers = {part.name: part.summary.mapping.get(name or "") for part in parts}
    # The key finds the row again in the partner's own system.
    keys = {key.replace("_", " ").capitalize(): key for key in schema.key if rows[key].count()}
    listed = rows.select(
        File=cell["file"],
        Sheet=cell["sheet"],
        Row=cell["row"],
        Column=cell["column"] if name else pl.lit(None, pl.Int64),
        Header=cell["file"].replace_strict(headers, return_dtype=pl.String),
        Value=pl.coalesce(*texts, pl.lit(None, pl.String)),
        Problem=pl.lit(_without_advice(found.general or found.sentence)),
        **{title: key for title, key in keys.items() if title not in _ROW},
    )
    letters = {number: column_letters(number) for number in listed["Column"].drop_nulls().unique()}
    return listed.with_columns(
        pl.col("Column").replace_strict(letters, default=None, return_dtype=pl.String)
    )
