"""Whether a file replaces the earlier files of its dataset, or adds to them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema
from tallyport.tables.parts import Part

_MOST, _NEARLY_ALL = 0.5, 0.9


def add_part(parts: Sequence[Part], new: Part, schema: Schema) -> tuple[list[Part], list[Problem]]:
    """A resend replaces the files whose rows it repeats; any other file adds to them."""
    kept: list[Part] = []
    problems: list[Problem] = []
    for old in parts:
        if schema.whole_list and old.sending != new.sending:
            problems += _doubts_of_order(old, new)
            continue
        if old.sending == new.sending or not _could_replace(old, new, schema):
            kept.append(old)
            continue
        rows = old.rows(schema)
        repeats, covers = max(
            _overlap(rows, new.all_rows, names, schema) for names in _identities(new, schema)
        )
        if max(repeats, covers) < _MOST:
            kept.append(old)
            problems += _doubts_of_adding(old, rows, new, schema)
            continue
        if untouched := old.name != new.name and _untouched_scopes(rows, new, schema):
            covered = new.all_rows[schema.key[0]].cast(pl.String).drop_nulls().unique().sort()
            kept.append(replace(old, without=[*old.without, *covered]))
            message = (
                f"{new.name} replaces only a part of {old.name}, whose rows for "
                f"{', '.join(untouched[:8])} are kept. Confirm that, or reject the earlier file."
            )
            problems.append(Problem("replaces_a_part", schema.key[0], message))
            rows = rows.filter(pl.col(schema.key[0]).cast(pl.String).is_in(covered.implode()))
            repeats = max(
                _overlap(rows, new.all_rows, names, schema)[0] for names in _identities(new, schema)
            )
        problems += _doubts_of_replacing(old, rows, new, schema, repeats=repeats)
    return [*kept, new], problems


def repeated_rows(old: Part, new: Part, schema: Schema) -> Iterator[Problem]:
    """Where there is no key nothing is ever replaced, so a resend would count twice."""
    names = [name for name in schema.fields if name in old.summary.fields & new.summary.fields]
    share = _overlap(old.all_rows, new.all_rows, names, schema)[1] if names else 0
    if share > _MOST:
        message = (
            f"{share:.0%} of the rows of {new.name} are also in the earlier {old.name}, and would "
            "count twice. Confirm that, or reject the file that should not count."
        )
        yield Problem("repeats_earlier_file", None, message)


def _could_replace(old: Part, new: Part, schema: Schema) -> bool:
    if not (old.summary.is_side and new.summary.is_side and schema.group):
        return old.summary.is_side == new.summary.is_side
    # A list of prices does not replace a list of incomes.
    given = old.summary.fields.intersection(schema.group.fields).difference(schema.group.also_by)
    values = {name for name in given if schema.fields[name].type != "text"} or given
    return values <= new.summary.fields


def _identities(new: Part, schema: Schema) -> list[list[str]]:
    """The ways to recognise a row. A resend may correct its amounts or its project, hardly both."""
    required, group = schema.required, schema.group
    if group is None:
        return [schema.key]
    if new.summary.is_side:
        return [[name for name in (*group.key, *group.also_by) if name in new.summary.fields]]
    by_key = [name for name in schema.key if name in required or name in group.key] or schema.key
    return [by_key, required] if required else [by_key]


def _overlap(
    old: pl.DataFrame, new: pl.DataFrame, names: list[str], schema: Schema
) -> tuple[float, float]:
    """The share of the old rows that are among the new, and of the new among the old."""
    # Rows that could not be read are what a resend is asked to change.
    old = old.drop_nulls([name for name in names if name in schema.required])
    key = pl.struct(_comparable(name, schema) for name in names).hash()
    ours, theirs = (rows.select(key).to_series() for rows in (old, new))
    repeats, covers = ours.is_in(theirs.implode()).sum(), theirs.is_in(ours.implode()).sum()
    return int(repeats) / max(1, len(ours)), int(covers) / max(1, len(theirs))


def _comparable(name: str, schema: Schema) -> pl.Expr:
    """Two files may keep the same amount to different numbers of places."""
    is_amount = schema.fields[name].type in ("money", "decimal") and not schema.fields[name].many
    return pl.col(name).cast(pl.Float64).round(8) if is_amount else pl.col(name)


def _doubts_of_adding(
    old: Part, rows: pl.DataFrame, new: Part, schema: Schema
) -> Iterator[Problem]:
    if old.name == new.name:
        cause = "has the same name as"
    elif _is_about_the_same(rows, new, schema):
        cause = "is about the same things as"
    else:
        return
    message = (
        f"{new.name} {cause} the earlier {old.name}, but its {len(new.all_rows):,} rows are other "
        "ones, so they were added. Confirm that, or reject the file that should not count."
    )
    yield Problem("adds_to_earlier_file", None, message)


def _is_about_the_same(old: pl.DataFrame, new: Part, schema: Schema) -> bool:
    if not schema.group or new.summary.is_side:
        return False
    if len(old.join(new.all_rows, on=schema.group.key, how="semi", nulls_equal=True)):
        return True
    # The same rows under keys that are written another way: 0012 for 12.
    own = [name for name in schema.required if not schema.is_shared(name)]
    return len(own) > 1 and max(_overlap(old, new.all_rows, own, schema)) >= _NEARLY_ALL


def _doubts_of_replacing(
    old: Part, rows: pl.DataFrame, new: Part, schema: Schema, *, repeats: float
) -> Iterator[Problem]:
    same_name = old.name == new.name
    # Undated files under other names may be periods that overlap, so no row may drop out.
    if repeats < (_NEARLY_ALL if schema.dated or same_name else 1):
        message = (
            f"{new.name} replaces {old.name}, but has only {int(repeats * 100)}% of its "
            f"{len(rows):,} rows. Ask for the whole file, or waive this."
        )
        yield Problem("resend_is_shorter", None, message, Kind.CONFLICT)
    if schema.group and not new.summary.is_side:
        # Numbers and due dates repeat across projects, and so may standard prices.
        by_key = _identities(new, schema)[0]
        names = list(dict.fromkeys([*by_key, *schema.required]))
        named = [n for n in schema.group.also_by if n in old.summary.fields & new.summary.fields]
        if max(_overlap(rows, new.all_rows, names + named, schema)) < _MOST:
            message = (
                f"{new.name} is taken to replace the earlier {old.name}, though most of its "
                f"{len(new.all_rows):,} rows differ from those. Confirm that; if both should "
                f"count, each needs its own {schema.group.key[0]}."
            )
            yield Problem("replaces_other_rows", None, message)
    yield from _doubts_of_order(old, new)


def _doubts_of_order(old: Part, new: Part) -> Iterator[Problem]:
    if new.sending < old.sending:
        message = (
            f"{new.name} would replace {old.name}, which was sent after it. Confirm that, or "
            "reject the older file."
        )
        yield Problem("replaces_a_later_file", None, message)


def _untouched_scopes(old: pl.DataFrame, new: Part, schema: Schema) -> list[str]:
    if not schema.group or len(schema.group.key) < 2 or new.summary.is_side:
        return []
    ours, theirs = (set(r[schema.key[0]].cast(pl.String).drop_nulls()) for r in (old, new.all_rows))
    return sorted(ours - theirs) if ours & theirs else []
