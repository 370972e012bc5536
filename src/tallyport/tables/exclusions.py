"""Naming a contract or other group by its key, and leaving its rows out."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from tallyport.core.errors import UsageError
from tallyport.core.schema import Schema

Exclusion = dict[str, str]
"""Values of the group's key, or of the record's. A field that is left out matches any value."""


def without_excluded(rows: pl.DataFrame, exclusions: Sequence[Exclusion]) -> pl.DataFrame:
    return rows.filter(~pl.any_horizontal(map(matching, exclusions))) if exclusions else rows


def resolve_exclusion(text: str, frames: Sequence[pl.DataFrame], schema: Schema) -> Exclusion:
    """From a key with its parts joined by `/`. The first parts may be left out."""
    names = schema.group.key if schema.group else schema.key
    if not names:
        raise UsageError("This pack has no key to name rows by. Skip them by their numbers.")
    noun = schema.group.name if schema.group else "record"
    keys = pl.concat(
        frame.select(pl.col(names).cast(pl.String)).unique() for frame in frames
    ).unique()
    for start in range(len(names)):
        written = pl.concat_str(names[start:], separator="/", ignore_nulls=True)
        found = keys.filter(written == text).sort(names)
        if len(found) == 1:
            return {name: value for name, value in found.row(0, named=True).items() if value}
        if len(found) > 1:
            options = ", ".join(f'"{"/".join(filter(None, key))}"' for key in found.head(10).rows())
            raise UsageError(f'Several {noun}s are "{text}". Write one of: {options}.')
    raise UsageError(f'There is no {noun} "{text}".')


def matching(exclusion: Exclusion) -> pl.Expr:
    tests = [pl.col(name).cast(pl.String) == value for name, value in exclusion.items()]
    return pl.all_horizontal(tests).fill_null(False)
