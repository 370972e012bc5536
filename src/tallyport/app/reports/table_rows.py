"""The rows of datasets, for an export."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date

import polars as pl
from django.db.models import Q, QuerySet

from tallyport.app.reports.tables import table_state
from tallyport.app.store.frames import open_edition, part_of
from tallyport.app.store.models import Dataset, File
from tallyport.core.schema import Schema
from tallyport.core.states import STOPPED, VersionState
from tallyport.tables.conversion import type_of
from tallyport.tables.findings import PART
from tallyport.tables.outputs import (
    NoSuchColumnError,
    evidence_of,
    extras_of,
    file_of,
    id_of,
    struct_of,
    where,
)
from tallyport.tables.parts import Part, currency_of

_Source = tuple[pl.DataFrame, list[Part], Dataset, str]


def table_rows(
    schema: Schema,
    *,
    partner: str | None,
    as_of: date | None,
    latest: bool,
    conditions: Mapping[str, str],
) -> Iterator[pl.LazyFrame]:
    """One frame for each published dataset or, with `latest`, for each file whatever its state."""
    chosen = Q(pack=schema.name)
    chosen &= Q(partner__slug=partner) if partner else Q()
    chosen &= Q(as_of=as_of) if as_of else Q()
    datasets = Dataset.objects.filter(chosen).select_related("partner", "published")
    unknown, is_known = None, False
    for rows, parts, dataset, state in _latest(datasets) if latest else _published(datasets):
        try:
            rows, is_known = where(rows, conditions, schema), True
        except NoSuchColumnError as error:
            # Another partner's or another month's file may have the column.
            unknown = error
            continue
        yield _shaped(rows, parts, dataset, schema, state=state)
    if unknown and not is_known:
        raise unknown


def _latest(datasets: QuerySet[Dataset]) -> Iterator[_Source]:
    files = File.objects.filter(table__dataset__in=datasets).exclude(state__in=STOPPED)
    for file in files.order_by("id"):
        assert file.table
        part = part_of(file.table)
        yield part.numbered(0), [part], file.table.dataset, table_state(file)


def _published(datasets: QuerySet[Dataset]) -> Iterator[_Source]:
    for dataset in datasets.order_by("partner__slug", "as_of", "id"):
        if dataset.published:
            parts, assembled = open_edition(dataset.published)
            yield assembled.snapshot.rows, parts, dataset, VersionState.PUBLISHED


def _shaped(
    rows: pl.DataFrame, parts: list[Part], dataset: Dataset, schema: Schema, *, state: str
) -> pl.LazyFrame:
    # The pack may have gained a field since these rows were read.
    absent = {n: pl.lit(None, type_of(spec)) for n, spec in schema.fields.items() if n not in rows}
    rows = rows.with_columns(**absent)
    mapped = [name for name in schema.fields if any(name in part.summary.fields for part in parts)]
    extras = extras_of(rows)
    return rows.lazy().select(
        id=id_of(dataset.ref, rows, parts, schema),
        partner=pl.lit(dataset.partner.slug),
        file=file_of(parts, pl.col(PART)),
        state=pl.lit(str(state)),
        as_of=pl.lit(dataset.as_of, pl.Date),
        currency=pl.lit(currency_of(parts), pl.String),
        data=pl.struct(*schema.fields),
        **({"extra": struct_of(extras)} if extras else {}),
        problems=pl.lit([], pl.List(pl.String)),
        evidence=struct_of(
            {name: evidence_of(name, rows, parts) for name in mapped or schema.fields}
        ),
    )
