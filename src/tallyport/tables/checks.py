"""The checks on a dataset's rows that any pack file gets."""

from __future__ import annotations

from collections.abc import Iterator

import polars as pl

from tallyport.core.problems import Kind
from tallyport.core.schema import Schema
from tallyport.core.settings import Settings
from tallyport.tables.findings import TEXT, Finding
from tallyport.tables.parts import Assembled
from tallyport.tables.printed.evidence import doubted_cells
from tallyport.tables.rules import Snapshot, TableRules

_MOST_CAUSES = 8
_NOUNS = {
    "date": "a date",
    "money": "an amount",
    "decimal": "a number",
    "integer": "a whole number",
}


def find_faults(
    assembled: Assembled, rules: TableRules, *, previous: Snapshot | None, settings: Settings
) -> list[Finding]:
    current, schema = assembled.snapshot, rules.schema
    if current.rows.is_empty():
        sentence = "Every row is excluded. Reject the file instead."
        return assembled.findings or [Finding("no_rows", None, sentence, Kind.MISSING)]
    return [
        *assembled.findings,
        *_unreadable(current.rows, schema),
        *doubted_cells(current.rows, schema.fields),
        *_missing(current, schema),
        *_half_keyed(current, schema),
        *_declared(current.rows, schema),
        *_repeated(current, schema),
        *_two_values(current, schema),
        *_other_currency(current, previous),
        *rules.check(current, previous=previous, settings=settings),
    ]


def _unreadable(rows: pl.DataFrame, schema: Schema) -> Iterator[Finding]:
    for name, spec in schema.fields.items():
        column = TEXT + name
        if column not in rows:
            continue
        bad = rows.filter(pl.col(column).is_not_null())
        kind = Kind.MISSING if spec.required else Kind.CONFLICT
        wanted = (
            f"one of {', '.join(spec.choices)}"
            if spec.choices
            else _NOUNS.get(spec.type, "a value")
        )
        texts = bad[column].unique(maintain_order=True)
        code = "unknown_word" if spec.choices else "unreadable"
        if len(texts) > _MOST_CAUSES:
            examples = ", ".join(f'"{text[:40]}"' for text in texts[:3])
            sentence = f"{examples} and others are not {wanted} for {name}. Check the column."
            yield Finding(code, name, sentence, kind, bad, f"This is not {wanted}.")
            continue
        for text in texts:
            sentence = f'"{text[:80]}" is not {wanted} for {name}. Say what it stands for.'
            yield Finding(code, name, sentence, kind, bad.filter(pl.col(column) == text))


def _missing(current: Snapshot, schema: Schema) -> Iterator[Finding]:
    rows = current.rows
    for name, spec in schema.fields.items():
        if spec.required and name in current.fields and rows[name].has_nulls():
            was_read = pl.col(TEXT + name).is_null() if TEXT + name in rows else True
            if len(empty := rows.filter(pl.col(name).is_null() & was_read)):
                sentence = (
                    f"the {name} is empty. Supply it, skip the row, or ask for the file again."
                )
                yield Finding(f"missing_{name}", name, sentence, Kind.MISSING, empty)


def _half_keyed(current: Snapshot, schema: Schema) -> Iterator[Finding]:
    """A row that lacks an optional part of its group's key would make a second group."""
    rows, group = current.rows, schema.group
    for name in group.key if group else []:
        others = [key for key in group.key if key != name] if group else []
        if others and not schema.fields[name].required and 0 < rows[name].null_count() < len(rows):
            named = rows.select(name, *others).drop_nulls()
            lacking = rows.filter(pl.col(name).is_null()).join(
                named, on=others, how="semi", maintain_order="left"
            )
            if len(lacking):
                sentence = (
                    f"the {name} is empty, though other rows of the same {', '.join(others)} have "
                    "one. Supply it, or waive this if they do not belong together."
                )
                yield Finding(f"missing_{name}", name, sentence, Kind.CONFLICT, lacking)


def _declared(rows: pl.DataFrame, schema: Schema) -> Iterator[Finding]:
    for check in schema.checks:
        if len(failing := rows.filter(~check.holds(pl.col))):
            sentence = check.sentence()
            kind = Kind.WARNING if check.warn else Kind.CONFLICT
            yield Finding(
                check.code, check.field, sentence[0].lower() + sentence[1:], kind, failing
            )


def _repeated(current: Snapshot, schema: Schema) -> Iterator[Finding]:
    rows = current.rows
    names = [name for name in schema.key or schema.fields if name in current.fields]
    required = [name for name in schema.key if schema.fields[name].required]
    # Equal hashes only narrow the search, which is much quicker than comparing whole keys.
    if not set(required) <= current.fields or not names:
        return
    hashes = rows.select(names).hash_rows()
    if hashes.n_unique() == len(rows):
        return
    alike = rows.filter(hashes.is_duplicated()).drop_nulls(required)
    if len(again := alike.filter(~pl.struct(names).is_first_distinct())):
        if schema.key:
            sentence = (
                f"an earlier row has the same {', '.join(names)}. Skip the rows that are repeats, "
                "or waive this if they are real."
            )
            yield Finding("duplicate_key", None, sentence, Kind.CONFLICT, again)
        else:
            sentence = "it is identical to an earlier row. All were kept."
            yield Finding("identical_rows", None, sentence, Kind.WARNING, again)


def _two_values(current: Snapshot, schema: Schema) -> Iterator[Finding]:
    group = schema.group
    if group is None or any(
        schema.fields[k].required and k not in current.fields for k in group.key
    ):
        return
    names = [name for name in group.fields if name in current.fields and name in schema.fields]
    rows = current.rows
    # Each group's rows mostly stand together, so only those that differ from the last matter.
    changed = pl.any_horizontal(
        pl.col(n).ne_missing(pl.col(n).shift()) for n in (*group.key, *names)
    )
    forms = rows.select(*group.key, *names).filter(changed)
    yield from _two_spellings(rows, forms.select(group.key).unique(maintain_order=True), group.name)
    counts = forms.group_by(group.key).agg(pl.col(name).drop_nulls().n_unique() for name in names)
    for name in names:
        if len(split := counts.filter(pl.col(name) > 1).select(group.key)):
            own = rows.join(
                split, on=group.key, how="semi", nulls_equal=True, maintain_order="left"
            )
            first = pl.col(name).drop_nulls().first().over(group.key)
            odd = own.with_columns(first.alias("_first")).filter(pl.col(name) != pl.col("_first"))
            sentence = (
                f'the {name} is "{odd[name][0]}", but "{odd["_first"][0]}" on an earlier row '
                f"of the same {group.name}. Correct it, or exclude the {group.name}."
            )
            general = f"An earlier row of the same {group.name} has another {name}."
            yield Finding("two_values", name, sentence, Kind.CONFLICT, odd.drop("_first"), general)


def _two_spellings(rows: pl.DataFrame, keys: pl.DataFrame, noun: str) -> Iterator[Finding]:
    """Keys that differ only in case, spaces or leading zeros would count as two groups."""
    plain = pl.all().cast(pl.String).str.to_lowercase().str.replace_all(r"\s|^0+", "")
    again = keys.filter(~pl.struct(plain).is_first_distinct())
    if len(again):
        odd = rows.join(again, on=keys.columns, how="semi", nulls_equal=True, maintain_order="left")
        sentence = (
            f'the {noun} "{" ".join(str(part) for part in again.row(0) if part)}" is written a '
            "little differently on an earlier row. Correct it, or waive this if they are two."
        )
        general = f"An earlier row spells this {noun} differently."
        yield Finding("two_spellings", None, sentence, Kind.CONFLICT, odd, general)


def _other_currency(current: Snapshot, previous: Snapshot | None) -> Iterator[Finding]:
    if previous and previous.currency and current.currency not in (None, previous.currency):
        sentence = (
            f"The amounts are in {current.currency}, but those of {previous.as_of} were in "
            f"{previous.currency}. Give the right currency, or waive this."
        )
        yield Finding("currency_changed", None, sentence, Kind.CONFLICT)
