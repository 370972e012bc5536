"""A file that adds shared values, such as each contract's income, to another file's rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from tallyport.core.problems import Kind
from tallyport.core.schema import Schema
from tallyport.tables.findings import AT, PART, TEXT, Finding

if TYPE_CHECKING:
    from tallyport.tables.parts import Part


def with_side(
    rows: pl.DataFrame, side: pl.DataFrame, part: Part, schema: Schema
) -> tuple[pl.DataFrame, list[Finding]]:
    assert schema.group
    has = part.summary.fields
    keys = [
        name for name in schema.group.key if name in has and rows[name].null_count() < len(rows)
    ]
    if not any(schema.fields[name].required for name in keys):
        keys = [name for name in schema.group.also_by if name in has][:1]
    names = [name for name in schema.group.fields if name in has and name not in keys]
    if not (keys and names):
        sentence = f"{part.name} has nothing to join by, or nothing to add. Map it, or reject it."
        return rows, [Finding("side_file_unused", None, sentence, Kind.MISSING)]
    findings = list(_side_faults(rows, side, keys, names, part, schema))
    if any(finding.kind is Kind.MISSING for finding in findings):
        return rows, findings
    given = side.select(*keys, pl.col(*names, AT, PART).name.prefix("_side.")).unique(
        keys, keep="first"
    )
    rows = rows.join(given, on=keys, how="left", maintain_order="left")
    for name in names:
        theirs = pl.col(f"_side.{name}")
        if schema.fields[name].type != "text" and len(clash := rows.filter(pl.col(name) != theirs)):
            sentence = f"{part.name} gives another {name} for it. Ask which is right."
            findings.append(Finding("side_file_differs", name, sentence, Kind.CONFLICT, clash))
        taken = pl.col(name).is_null() & theirs.is_not_null()
        place = pl.col(f"_side.{AT}") + part.summary.positions.get(name, 0)
        own = {c: pl.col(c) if c in rows else None for c in (f"{AT}.{name}", f"{PART}.{name}")}
        rows = rows.with_columns(
            pl.coalesce(name, theirs),
            *(
                pl.when(taken).then(new).otherwise(old).alias(column)
                for (column, old), new in zip(
                    own.items(), (place, pl.col(f"_side.{PART}")), strict=True
                )
            ),
        )
    return rows.drop(pl.selectors.starts_with("_side.")), findings


def _side_faults(
    rows: pl.DataFrame,
    side: pl.DataFrame,
    keys: list[str],
    names: list[str],
    part: Part,
    schema: Schema,
) -> Iterator[Finding]:
    assert schema.group
    noun = schema.group.name
    for name in names:
        unread = TEXT + name
        if unread in side and len(bad := side.filter(pl.col(unread).is_not_null())):
            sentence = f'"{bad[unread][0]}" cannot be read as {name}. Say what it stands for.'
            yield Finding("unreadable", name, sentence, Kind.CONFLICT, bad)
    if len(twice := side.filter(pl.struct(names).n_unique().over(keys) > 1)):
        sentence = f"one {noun} has two rows with different values. Ask which is right."
        yield Finding("side_file_repeats", None, sentence, Kind.CONFLICT, twice)
    # One buyer's income holds for all their contracts, but one price does not.
    if set(keys) < set(schema.group.key) or (
        keys[0] in schema.group.also_by and set(names) & set(schema.group.only_by_key)
    ):
        vague = rows.filter(pl.struct(schema.group.key).n_unique().over(keys) > 1)
        if len(vague := side.join(vague, on=keys, how="semi")):
            lacking = " and ".join(name for name in schema.group.key if name not in keys)
            sentence = (
                f"several {noun}s have this {keys[-1]}. Ask for the file with their {lacking}."
            )
            yield Finding("side_file_ambiguous", None, sentence, Kind.MISSING, vague)
    if len(stray := side.join(rows, on=keys, how="anti")):
        kind = Kind.CONFLICT if 2 * len(stray) > len(side) else Kind.WARNING
        yield Finding(
            "matches_no_row", None, f"no {noun} matches it, so it is not used.", kind, stray
        )
