"""Published tables, and their rows."""

import json
from datetime import date
from typing import Any

import polars as pl
from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import BaseModel, Field

from tallyport.app.api.access import BearerToken
from tallyport.app.api.last_rows import rows_of
from tallyport.app.api.shapes import Line, Page, Paging, Selection, answers, page_of, selected
from tallyport.app.reports.masking import Mask
from tallyport.app.store.lookups import files_of, pack_of
from tallyport.app.store.models import Edition
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import ForbiddenError, Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.schema import Schema
from tallyport.core.states import VersionState
from tallyport.tables.findings import PART
from tallyport.tables.outputs import evidence_of, extras_of, file_of, struct_of, where
from tallyport.tables.parts import Part

router = Router(tags=["Records"], auth=BearerToken(Right.SEE))


class Dataset(BaseModel):
    id: int
    edition: int = Field(description="It changes when other rows are published for this date.")
    partner: str
    pack: str
    as_of: date | None
    currency: str | None
    rows: int


class DatasetSelection(Selection):
    as_of: date | None = None


class RowSelection(Paging):
    where: list[Line] = Field([], description="FIELD=VALUE. All must hold.")


class Row(BaseModel):
    file: str
    data: dict[str, Any] = Field(description="By the pack's fields. Decimals are strings.")
    evidence: dict[str, list[dict[str, Any]]]
    extra: dict[str, str | None] = Field(
        {}, description="Columns that no field took. Empty where they could hold personal values."
    )


class Rows(Page[Row]):
    edition: int


@router.get("/datasets", response=answers(Page[Dataset]))
def list_datasets(request: Request, selection: Query[DatasetSelection]) -> Json:
    editions = selected(request, published_editions(), selection, "dataset__")
    editions = editions.filter(dataset__as_of=selection.as_of) if selection.as_of else editions
    return page_of(editions, selection, dataset_row)


@router.get("/datasets/{int:dataset_id}/rows", response=answers(Rows))
def list_rows(request: Request, dataset_id: int, selection: Query[RowSelection]) -> Json:
    edition = get_visible(request, published_editions(), "dataset__partner", dataset=dataset_id)
    schema = pack_of(files_of(edition)[-1]).schema
    mask = Mask(schema, request.access)
    parts, rows = rows_of(edition)
    rows = where(rows, _conditions(selection.where, schema, mask), schema)
    shown = _shaped(rows.slice(selection.offset, selection.limit), parts, schema, mask)
    items = [row | {"data": mask.values(row["data"])} for row in json.loads(shown.write_json())]
    return {"count": len(rows), "edition": edition.pk, "items": items}


def published_editions() -> QuerySet[Edition]:
    return Edition.objects.filter(state=VersionState.PUBLISHED).select_related("dataset__partner")


def dataset_row(edition: Edition) -> Json:
    return {
        "id": edition.dataset_id,
        "edition": edition.pk,
        "partner": edition.dataset.partner.slug,
        "pack": edition.dataset.pack,
        "as_of": edition.dataset.as_of,
        "currency": edition.currency or None,
        "rows": edition.rows,
    }


def _conditions(written: list[str], schema: Schema, mask: Mask) -> dict[str, str]:
    conditions = {}
    for name, equals, value in (one.partition("=") for one in written):
        if not equals or name not in schema.fields or schema.fields[name].is_list:
            names = ", ".join(n for n, spec in schema.fields.items() if not spec.is_list)
            raise UsageError(f"Write where as FIELD=VALUE. The fields are: {names}.")
        # Asking for a value would tell whether it is there.
        if name in mask.hidden:
            raise ForbiddenError(Right.SEE_PERSONAL)
        conditions[name] = value
    return conditions


def _shaped(rows: pl.DataFrame, parts: list[Part], schema: Schema, mask: Mask) -> pl.DataFrame:
    if rows.is_empty():
        return pl.DataFrame()
    # The pack may have gained a field since these rows were read.
    rows = rows.with_columns(**{name: pl.lit(None) for name in schema.fields if name not in rows})
    mapped = [name for name in schema.fields if any(name in part.summary.fields for part in parts)]
    extras = {} if mask.hidden else extras_of(rows)
    return rows.select(
        file=file_of(parts, pl.col(PART)),
        data=pl.struct(*schema.fields),
        evidence=struct_of({n: evidence_of(n, rows, parts) for n in mapped or schema.fields}),
        **({"extra": struct_of(extras)} if extras else {}),
    )
