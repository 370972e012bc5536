"""A dataset made of several files: which replace which, and all their rows as one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from tallyport.core.errors import UsageError
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema
from tallyport.core.table_summary import TableSummary
from tallyport.tables.findings import AT, PART, Finding
from tallyport.tables.rules import Snapshot

Exclusion = dict[str, str]
"""Values of the group's key, or of the record's. A field that is left out matches any value."""


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    sending: str
    """Files that were sent together never replace each other."""
    summary: TableSummary
    all_rows: pl.DataFrame
    without: list[str] = field(default_factory=list)
    """Values of the first key field whose rows a later file replaced."""
    id: int = 0

    def rows(self, schema: Schema) -> pl.DataFrame:
        if not self.without:
            return self.all_rows
        scope = pl.col(schema.key[0]).cast(pl.String)
        return self.all_rows.filter(~scope.is_in(self.without).fill_null(False))


def add_part(parts: Sequence[Part], new: Part, schema: Schema) -> tuple[list[Part], list[Problem]]:
    """A resend replaces the files whose rows it repeats; any other file adds to them."""
    kept, problems = [], []
    for old in parts:
        if old.sending == new.sending or old.summary.is_side != new.summary.is_side:
            kept.append(old)
            continue
        old_rows, same_name = old.rows(schema), old.name == new.name
        repeats, covers = _overlap(old_rows, new, schema)
        untouched = _untouched_scopes(old_rows, new, schema)
        if max(repeats, covers) < 0.5:
            kept.append(old)
            if same_name or _shares_groups(old_rows, new, schema):
                cause = "has the same name as" if same_name else "is about the same things as"
                message = (
                    f"{new.name} {cause} the earlier {old.name}, but has other rows, so it was "
                    "added to it. Confirm that, or reject the file that should not count."
                )
                problems.append(Problem("adds_to_earlier_file", None, message))
        elif untouched and not same_name:
            covered = new.all_rows[schema.key[0]].cast(pl.String).drop_nulls().unique().sort()
            kept.append(replace(old, without=[*old.without, *covered]))
            message = (
                f"{new.name} replaces only a part of {old.name}, whose rows for "
                f"{', '.join(untouched[:8])} are kept. Confirm that, or reject the earlier file."
            )
            problems.append(Problem("replaces_a_part", schema.key[0], message))
        elif repeats < 0.5:
            message = (
                f"{new.name} replaces {old.name}, but has only {repeats:.0%} of its "
                f"{len(old_rows):,} rows. Ask for the whole file, or waive this."
            )
            problems.append(Problem("resend_is_shorter", None, message, Kind.CONFLICT))
    return [*kept, new], problems


def _overlap(old: pl.DataFrame, new: Part, schema: Schema) -> tuple[float, float]:
    """The share of the old rows that the new file repeats, and of its own that are repeats."""
    required = [name for name, spec in schema.fields.items() if spec.required]
    group = schema.group.key if schema.group else []
    if new.summary.is_side and schema.group:
        ways = [[name for name in (*group, *schema.group.also_by) if name in new.summary.fields]]
    else:
        # A resend may have corrected its amounts, or the name of a project, but hardly both.
        ways = [[name for name in schema.key if name in required or name in group] or schema.key]
        ways += [required] if group and required else []
    best = (0.0, 0.0)
    for names in ways:
        key = pl.struct(pl.col(names).cast(pl.String)).hash()
        ours, theirs = (rows.select(key).to_series() for rows in (old, new.all_rows))
        shares = ours.is_in(theirs.implode()).sum(), theirs.is_in(ours.implode()).sum()
        best = max(best, (int(shares[0]) / max(1, len(ours)), int(shares[1]) / max(1, len(theirs))))
    return best


def _untouched_scopes(old: pl.DataFrame, new: Part, schema: Schema) -> list[str]:
    if not schema.group or len(schema.group.key) < 2 or new.summary.is_side:
        return []
    ours, theirs = (set(r[schema.key[0]].cast(pl.String).drop_nulls()) for r in (old, new.all_rows))
    return sorted(ours - theirs) if ours & theirs else []


def _shares_groups(old: pl.DataFrame, new: Part, schema: Schema) -> bool:
    if not schema.group or new.summary.is_side:
        return False
    keys = schema.group.key
    return not old.join(new.all_rows, on=keys, how="semi", nulls_equal=True).is_empty()


@dataclass(frozen=True, slots=True)
class Assembled:
    snapshot: Snapshot
    findings: list[Finding]


def assemble(
    parts: Sequence[Part], schema: Schema, exclusions: Sequence[Exclusion] = ()
) -> Assembled:
    """Each row notes which of the parts it is from."""
    frames = [
        part.rows(schema).with_columns(pl.lit(n, pl.Int32).alias(PART))
        for n, part in enumerate(parts)
    ]
    mains = [f for f, part in zip(frames, parts, strict=True) if not part.summary.is_side]
    rows = pl.concat(mains or [frames[0].clear()], how="diagonal_relaxed")
    findings = []
    for side, part in zip(frames, parts, strict=True):
        if part.summary.is_side and mains:
            rows, found = _with_side(rows, side, part, schema)
            findings += found
    rows = without_excluded(rows, exclusions)
    first = next((part for part in parts if not part.summary.is_side), parts[0]).summary
    fields = frozenset[str]().union(*(part.summary.fields for part in parts))
    findings += _disagreements(parts, schema)
    return Assembled(Snapshot(rows, first.as_of, first.currency, fields), findings)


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


def _with_side(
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
    findings = list(_side_faults(rows, side, keys, names, part, schema)) if keys else []
    if not keys or any(finding.kind is Kind.MISSING for finding in findings):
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
        unread = f"_text.{name}"
        if unread in side and len(bad := side.filter(pl.col(unread).is_not_null())):
            sentence = f'"{bad[unread][0]}" cannot be read as {name}. Say what it stands for.'
            yield Finding("unreadable", name, sentence, Kind.CONFLICT, bad)
    if len(twice := side.filter(pl.struct(names).n_unique().over(keys) > 1)):
        sentence = f"one {noun} has two rows with different values. Ask which is right."
        yield Finding("side_file_repeats", None, sentence, Kind.CONFLICT, twice)
    if set(keys) < set(schema.group.key):
        vague = rows.filter(pl.struct(schema.group.key).n_unique().over(keys) > 1)
        if len(vague := side.join(vague, on=keys, how="semi")):
            lacking = " and ".join(name for name in schema.group.key if name not in keys)
            sentence = f"several {noun}s have this number. Ask for the file with their {lacking}."
            yield Finding("side_file_ambiguous", None, sentence, Kind.MISSING, vague)
    if len(stray := side.join(rows, on=keys, how="anti")):
        kind = Kind.CONFLICT if 2 * len(stray) > len(side) else Kind.WARNING
        yield Finding(
            "matches_no_row", None, f"no {noun} matches it, so it is not used.", kind, stray
        )


def _disagreements(parts: Sequence[Part], schema: Schema) -> Iterator[Finding]:
    mains = [part for part in parts if not part.summary.is_side]
    if not mains:
        sentence = (
            f"{parts[0].name} only adds values to other rows. Send the main file for its date."
        )
        yield Finding("no_main_file", None, sentence, Kind.MISSING)
    currencies = sorted({p.summary.currency for p in parts if p.summary.currency})
    if len(currencies) > 1:
        sentence = (
            f"The files are in several currencies ({', '.join(currencies)}), which cannot be added "
            "together. Keep them under separate partners."
        )
        yield Finding("mixed_currencies", None, sentence, Kind.MISSING)
    for name in schema.fields:
        lacking = [part.name for part in mains if name not in part.summary.fields]
        if 0 < len(lacking) < len(mains):
            sentence = (
                f"{', '.join(lacking[:5])} has no column for {name}, though other files have. "
                "Confirm that it is empty there."
            )
            yield Finding("column_in_some_files", name, sentence, Kind.DOUBT)
