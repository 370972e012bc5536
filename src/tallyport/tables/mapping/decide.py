"""A table's mapping: what a person said, then the partner's layout, then a proposal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallyport.core.headers import MONTH_HEADER, MONTHS, name_key
from tallyport.core.layouts import Rulings, TableLayout
from tallyport.core.problems import Kind, Problem
from tallyport.tables.book import unpack
from tallyport.tables.mapping.naming import resolve_mapping
from tallyport.tables.mapping.profile import Profile
from tallyport.tables.mapping.proposal import Proposal, propose
from tallyport.tables.mapping.scores import SURE, Scorer
from tallyport.tables.rules import Picked
from tallyport.tables.table import Column, Table


@dataclass(frozen=True, slots=True)
class Mapped:
    columns: dict[str, Column]
    picked: Picked
    is_side: bool
    """Whether it only adds shared values to another file's rows."""
    problems: list[Problem]


def matching_layout(table: Table, layouts: Sequence[TableLayout]) -> TableLayout | None:
    found = TableLayout(columns=[column.name for column in table.columns], fields={}).likest(
        layouts
    )
    return None if found is None else layouts[found]


def map_columns(
    table: Table, scorer: Scorer, *, layout: TableLayout | None, rulings: Rulings
) -> Mapped:
    schema = scorer.schema
    profiles = dict(zip(table.columns, scorer.profiles, strict=True))
    settled = resolve_mapping(rulings.columns, table, scorer.rules)
    gone = {}
    for name, header in layout.fields.items() if layout else []:
        column = table.column(header)
        if name in settled or name not in schema.mappable:
            continue
        if column is None:
            gone[name] = header
        elif column not in settled.values():
            settled[name] = column
    seen = {name_key(name) for name in layout.columns} if layout else set()
    is_side = _is_side(scorer, settled)
    fields = [
        n for n in schema.mappable if n not in settled and (schema.is_shared(n) or not is_side)
    ]
    required = [] if is_side else schema.required
    # A column that was set aside may be wanted when a required one is gone.
    lacks_required = any(name in gone for name in required)
    free = [
        profile
        for column, profile in profiles.items()
        if column not in settled.values() and (name_key(column.name) not in seen or lacks_required)
    ]
    if lacks_required:
        unseen = [profile for profile in free if name_key(profile.name) not in seen]
        free, fields = unseen or free, fields if unseen else list(gone)
    proposal = propose(
        scorer,
        fields=fields,
        settled={name: profiles[column] for name, column in settled.items() if column},
        free=free,
        required=required,
    )
    by_profile = {profile: column for column, profile in profiles.items()}
    columns = {name: by_profile[profile] for name, profile in proposal.picked.fields.items()}
    problems = [
        *_unmapped(required, columns, scorer),
        *_changes(layout, gone, proposal, table, ruled=settled),
        *_doubts(proposal, skip=gone),
        *_partial(columns, table),
        *_beside_months(table, [p for p in free if p not in proposal.picked.fields.values()]),
    ]
    return Mapped(columns, proposal.picked, is_side, problems)


def _is_side(scorer: Scorer, settled: dict[str, Column | None]) -> bool:
    schema = scorer.schema
    if schema.group is None:
        return False

    def is_there(name: str, least: float) -> bool:
        nothing = scorer.pick({})
        return settled.get(name) is not None or any(
            scorer.named(name, profile) >= least and scorer.fits(name, profile, nothing)
            for profile in scorer.profiles
        )

    own = [name for name in schema.required if not schema.is_shared(name)]
    keys = [
        name for name in schema.group.key if schema.fields[name].required
    ] + schema.group.also_by
    shared = [name for name in schema.group.fields if name not in keys]
    if all(is_there(name, 0.5) for name in own) or not any(is_there(n, SURE) for n in shared):
        return False
    # Each of its rows is about another group.
    return any(
        (scorer.named(name, profile) >= SURE or settled.get(name) is not None)
        and len(profile.words) > 0.6 * len(profile.filled)
        for name in keys
        for profile in scorer.profiles
        if settled.get(name) is None or profile.name == getattr(settled[name], "name", "")
    )


def _shown(profile: Profile) -> str:
    samples = ", ".join(text[:30] for text in profile.column.samples())
    return f'"{profile.name}" ({samples or "empty"})'


def _unmapped(required: list[str], columns: dict[str, Column], scorer: Scorer) -> Iterator[Problem]:
    helped = {spec.stands_for for name, spec in scorer.schema.helpers.items() if name in columns}
    for name in required:
        if name not in columns and name not in helped:
            message = f"No column was found for {name}. Name its header, or reject the file."
            yield Problem("no_column", name, message, Kind.MISSING)


def _changes(
    layout: TableLayout | None,
    gone: dict[str, str],
    proposal: Proposal,
    table: Table,
    *,
    ruled: dict[str, Column | None],
) -> Iterator[Problem]:
    if layout is None:
        return
    fields = proposal.picked.fields
    for name, header in gone.items():
        now = (
            f"{_shown(fields[name])} seems to replace it" if name in fields else "none replaces it"
        )
        message = f'The column "{header}" that held {name} is gone, and {now}. Confirm or correct.'
        yield Problem("column_changed", name, message)
    for name, profile in fields.items():
        if name not in ruled and name not in gone and name not in proposal.unsure:
            message = f"The new column {_shown(profile)} is read as {name}."
            yield Problem("new_column", name, message, Kind.WARNING)
    before = [name_key(name) for name in layout.columns]
    own = [column.name for column in table.own_columns]
    used = {profile.name for profile in fields.values()}
    if new := [name for name in own if name_key(name) not in before and name not in used]:
        message = f"New since the last file, and kept but not used: {', '.join(new)}."
        yield Problem("new_column", None, message, Kind.WARNING)
    kept = [name_key(name) for name in own if name_key(name) in before]
    if kept != [key for key in before if key in kept]:
        message = "The columns are in another order than before. They were read by their headers."
        yield Problem("columns_moved", None, message, Kind.WARNING)


def _doubts(proposal: Proposal, *, skip: dict[str, str]) -> Iterator[Problem]:
    for name, rival in proposal.unsure.items():
        if name not in skip:
            other = f", but {_shown(rival)} could be it too" if rival else ", which is only a guess"
            taken = _shown(proposal.picked.fields[name])
            message = f"{name} is taken from {taken}{other}. Confirm it, or name the right column."
            yield Problem("unsure_column", name, message)
    for profile, names in proposal.unrecognised:
        message = (
            f"The column {_shown(profile)} is not recognised, and could be {' or '.join(names)}. "
            "Map it, or confirm that it is not needed."
        )
        yield Problem("unrecognised_column", names[0], message)


def _partial(columns: dict[str, Column], table: Table) -> Iterator[Problem]:
    for name, column in columns.items():
        if column.name in table.partial:
            message = (
                f'Only some of the sheets have the column "{column.name}", so {name} is empty on '
                "the others. Confirm that, or ask for the same headers on every sheet."
            )
            yield Problem("column_on_some_sheets", name, message)


def _beside_months(table: Table, spare: list[Profile]) -> Iterator[Problem]:
    """Such as "Overdue" before the first month, or "Later" after the last."""
    if (months := table.column(MONTH_HEADER)) is None:
        return
    before_first = unpack(months.places_in(table.rows))[2].min() - 2
    for profile in spare:
        place = profile.column.places
        is_beside = place >= before_first if isinstance(place, int) else MONTHS in profile.name
        if is_beside and profile.number_share > 0.5:
            message = (
                f"The column {_shown(profile)} stands with the months, but its "
                "figures count nowhere. Confirm that, or ask for them month by month."
            )
            yield Problem("beside_months", None, message)
