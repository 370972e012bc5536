"""Problems by cause, each with the fixes that fit it, the likeliest first."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from tallyport.app.reports.table_trial import Fault, Trial
from tallyport.app.web.tables.wording import in_plain_words, input_for
from tallyport.core.problems import Kind
from tallyport.core.schema import Schema
from tallyport.core.table_summary import TableSummary
from tallyport.tables.book import unpack
from tallyport.tables.findings import AT, PART, TEXT

_MOST_ROWS, _MOST_KEYS, _MOST_TEXTS, _MOST_LINKS = 500, 50, 8, 6
_ABOUT_A_COLUMN = {
    *("no_column", "unsure_column", "column_changed", "unrecognised_column"),
    *("column_in_some_files", "amounts_changed", "scaled_amounts", "payments_in_the_future"),
}
_SETTINGS = {
    "ambiguous_date_order": "date_order",
    "ambiguous_decimal_mark": "decimal_mark",
    "no_as_of": "as_of",
    "as_of_conflict": "as_of",
    "currency_changed": "currency",
}
Fix = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Cause:
    kind: Kind
    field: str | None
    message: str
    accepted: Mapping[str, str] | None
    links: list[tuple[int, int]]
    """The sheet's position and the row, for the first rows that have it in this file."""
    fixes: list[Fix]

    @property
    def is_open(self) -> bool:
        return self.kind is not Kind.WARNING and not self.accepted

    @property
    def blocks(self) -> bool:
        return self.is_open and self.kind is not Kind.DOUBT


def causes_of(trial: Trial, schema: Schema, waivers: Mapping[str, str]) -> list[Cause]:
    """The worst first."""
    order = [Kind.MISSING, Kind.CONFLICT, Kind.DOUBT, Kind.WARNING]
    causes = [_cause(fault, trial, schema, waivers) for fault in trial.faults]
    return sorted(causes, key=lambda cause: order.index(cause.kind))


def own_rows(fault: Fault, trial: Trial) -> pl.DataFrame | None:
    """Those of the file in review: a dataset's other files may have the problem too."""
    if fault.finding is None or fault.finding.rows is None or trial.own is None:
        return None
    rows = fault.finding.rows.filter(pl.col(PART) == trial.own)
    return rows if len(rows) else None


def group_key(schema: Schema) -> pl.Expr | None:
    """As an exclusion is written."""
    names = schema.group.key if schema.group else schema.key
    parts = [pl.col(name).cast(pl.String) for name in names]
    return pl.concat_str(parts, separator="/", ignore_nulls=True) if names else None


def _cause(fault: Fault, trial: Trial, schema: Schema, waivers: Mapping[str, str]) -> Cause:
    assert trial.draft
    problem, summary, rows = fault.problem, trial.draft.summary, own_rows(fault, trial)
    accepted = fault.accepted
    if not accepted and problem.kind is Kind.CONFLICT and problem.code in waivers:
        accepted = {"reason": waivers[problem.code]}
    # Of several files, each one's own problems start with its name.
    others = (part.name for at, part in enumerate(trial.parts) if at != trial.own)
    own_name = trial.parts[trial.own].name if trial.own is not None else None
    is_own = not any(problem.message.startswith(f"{n}: ") for n in others if n != own_name)
    links = []
    if rows is not None:
        places = rows[AT].unique(maintain_order=True).head(_MOST_LINKS)
        links = [unpack(place)[:2] for place in places]
    elif is_own and (at := problem.place) and at.row and at.sheet in summary.sheets:
        links = [(summary.sheets.index(at.sheet), at.row)]
    message = in_plain_words(problem.message)
    cause = Cause(problem.kind, problem.field, message, accepted, links, [])
    if cause.is_open:
        cause.fixes.extend(_reading_fixes(fault, summary, schema) if is_own else [])
        cause.fixes.extend(_row_fixes(fault, rows, summary, schema) if rows is not None else [])
        if problem.kind is Kind.CONFLICT:
            cause.fixes.append({"kind": "waive", "code": problem.code})
    return cause


def _reading_fixes(fault: Fault, summary: TableSummary, schema: Schema) -> Iterator[Fix]:
    code, name = fault.problem.code, fault.problem.field or ""
    if code in _SETTINGS:
        yield {"kind": "setting", "name": _SETTINGS[code]}
    elif code in _ABOUT_A_COLUMN and name:
        yield {"kind": "column", "field": name, "header": summary.layout.fields.get(name)}
    elif code == "guessed_words":
        yield {"kind": "words"}


def _row_fixes(
    fault: Fault, rows: pl.DataFrame, summary: TableSummary, schema: Schema
) -> Iterator[Fix]:
    name, mapped = fault.problem.field or "", summary.layout.fields
    code = fault.problem.code
    if code in ("unreadable", "unknown_word"):
        texts = rows[TEXT + name].unique(maintain_order=True)
        helpers = (helper for helper, spec in schema.helpers.items() if spec.stands_for == name)
        source = next((one for one in (name, *helpers) if one in mapped), None)
        if len(texts) > _MOST_TEXTS:
            yield {"kind": "column", "field": name, "header": mapped.get(name)}
        if source:
            some = texts.head(_MOST_TEXTS).to_list()
            yield {"kind": "value", "texts": some, "input": input_for(source, schema)}
    elif name and code not in _ABOUT_A_COLUMN and len(rows) > max(_MOST_TEXTS, summary.rows // 5):
        # So many faults come from the wrong column more often than from the rows.
        yield {"kind": "column", "field": name, "header": mapped.get(name)}
    places = rows[AT].unique(maintain_order=True)
    # Where months stand side by side, one row holds several records, which a fix would all hit.
    if len(places) <= _MOST_ROWS and not has_months_across(summary):
        listed = [(summary.sheets[sheet], row) for sheet, row, _ in map(unpack, places)]
        about = {"rows": json.dumps(listed), "count": len(listed)}
        if name in mapped:
            yield {"kind": "cell", "input": input_for(name, schema), **about}
        if len(rows) < summary.rows:
            yield {"kind": "skip", **about}
    if schema.group and (key := group_key(schema)) is not None:
        named = rows.drop_nulls([n for n in schema.group.key if schema.fields[n].required])
        keys = named.select(key).to_series().unique(maintain_order=True)
        if 0 < len(keys) <= _MOST_KEYS:
            yield {"kind": "exclude", "keys": json.dumps(keys.to_list()), "named": keys.to_list()}


def has_months_across(summary: TableSummary) -> bool:
    return any(header.startswith("@month") for header in summary.layout.fields.values())
