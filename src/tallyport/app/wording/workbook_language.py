"""The error workbook in the reader's language. What came from the partner's file is untouched."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import polars as pl

from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence

_OUR_WORDS: dict[str, Callable[[str], str]] = {
    "Problem": translate_sentence,
    "Must be put right": label,
    "Reason": label,
}


def translate_workbook(sheets: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    return {label(name): _translated(rows) for name, rows in sheets.items()}


def _translated(rows: pl.DataFrame) -> pl.DataFrame:
    columns: dict[str, pl.Series] = {}
    for column in rows.iter_columns():
        title = label(_as_code(column.name))
        # Two headers can have one translation: Value and Amount are both Valor.
        columns[column.name if title in columns else title] = _reworded(column)
    return pl.DataFrame(columns)


def _as_code(header: str) -> str:
    return header.lower().replace(" ", "_")


def _reworded(column: pl.Series) -> pl.Series:
    reword = _OUR_WORDS.get(column.name)
    if reword is None or column.dtype != pl.String:
        return column
    return column.replace({text: reword(text) for text in column.drop_nulls().unique()})
