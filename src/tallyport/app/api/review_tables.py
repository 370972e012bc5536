"""Deciding on spreadsheets."""

from datetime import date

from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import BaseModel, Field

from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.app.actions import review_tables
from tallyport.app.actions.review_tables import Changes
from tallyport.app.actions.table_as_shown import as_shown, revision_of
from tallyport.app.actions.typed_rulings import checked_rulings
from tallyport.app.api.access import BearerToken
from tallyport.app.api.decisions import NO_REMARKS, Approval, Decision, Reason
from tallyport.app.api.shapes import (
    Accepted,
    Body,
    Exclusion,
    Line,
    Page,
    Problem,
    Selection,
    answers,
    page_of,
    selected,
)
from tallyport.app.reports.tables import table_review, table_state
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import Right
from tallyport.core.layouts import Mark, Order, Rulings
from tallyport.core.plain import Json
from tallyport.core.states import FileState

router = Router(tags=["Review"], auth=BearerToken(Right.REVIEW))


class TableRow(BaseModel):
    id: int = Field(description="The file's.")
    name: str
    partner: str
    pack: str
    state: str = Field(description="The file's, or else rejected or superseded.")
    dataset: int | None = Field(description="Null where no table was found.")
    as_of: date | None = None
    currency: str | None = None
    rows: int = 0


class Column(BaseModel):
    header: str
    field: str | None
    samples: list[str]


class TableInReview(TableRow):
    revision: str
    columns: list[Column] = []
    values: dict[str, dict[str, str]] = Field({}, description="By field, what each word means.")
    skipped: dict[str, int] = Field({}, description="How many rows are no records, by reason.")
    problems: list[Problem] = []
    warnings: list[Problem] = []
    accepted: list[Accepted] = []
    exclusions: list[Exclusion] = []


class SheetRow(Body):
    sheet: Line | None = None
    row: int = Field(ge=1, le=10**8)


class Correction(SheetRow):
    field: Line
    value: Line


class TableChanges(Body):
    columns: dict[Line, Line] = Field({}, description="Field to header; empty for no column.")
    values: dict[Line, dict[Line, Line]] = Field({}, description="By field, text to its value.")
    cells: list[Correction] = Field([], max_length=5000)
    skipped_rows: list[SheetRow] = Field([], max_length=5000)
    kept_rows: list[SheetRow] = Field([], max_length=5000)
    header_row: int | None = Field(None, ge=1, le=10**8)
    sheet: Line | None = None
    decimal_mark: Mark | None = None
    date_order: Order | None = None
    as_of: date | None = None
    currency: Line | None = None
    exclude: dict[Line, Reason] = Field({}, description="A key, joined by `/`, to the reason.")
    include: list[Line] = Field([], description="Keys that are to count again.")


class TableApproval(Approval):
    changes: TableChanges = TableChanges.model_validate({})


_AS_IT_IS = TableApproval()


@router.get("", response=answers(Page[TableRow]))
def list_held_tables(request: Request, selection: Query[Selection]) -> Json:
    held = _spreadsheets().filter(state=FileState.NEEDS_REVIEW)
    return page_of(selected(request, held, selection, "delivery__"), selection, _row)


@router.get("/{int:file_id}", response=answers(TableInReview))
def show_table(request: Request, file_id: int) -> Json:
    return _in_review(_spreadsheet(request, file_id))


@router.post("/{int:file_id}/approve", response=answers(TableInReview))
def approve_table(request: Request, file_id: int, approval: TableApproval = _AS_IT_IS) -> Json:
    """The changes are kept even where problems remain and approval is refused."""
    file, work = _spreadsheet(request, file_id), request.work
    changes = _checked(approval.changes, file, person=work.actor)
    with as_shown(file, approval.revision, work=work):
        review_tables.approve(
            file, changes, waivers=approval.waivers, reason=approval.reason, work=work
        )
    return _in_review(_spreadsheet(request, file_id))


@router.post("/{int:file_id}/reject", response=answers(TableInReview))
def reject_table(request: Request, file_id: int, decision: Decision = NO_REMARKS) -> Json:
    """Rejecting a published file takes its rows down."""
    file = _spreadsheet(request, file_id)
    with as_shown(file, decision.revision, work=request.work):
        review_tables.reject(file, reason=decision.reason, work=request.work)
    return _in_review(_spreadsheet(request, file_id))


def _spreadsheets() -> QuerySet[File]:
    files = File.objects.filter(reading__format__in=TABLE_FORMATS)
    return files.select_related("delivery__partner", "table__dataset")


def _spreadsheet(request: Request, file_id: int) -> File:
    # Samples of every column are shown, and any of them may be personal.
    request.access.require(Right.SEE_PERSONAL)
    return get_visible(request, _spreadsheets(), "delivery__partner", pk=file_id)


def _checked(asked: TableChanges, file: File, *, person: str) -> Changes:
    typed = Rulings(**asked.model_dump(exclude={"exclude", "include"}))
    reading = checked_rulings(typed, pack_of(file).schema, person=person)
    return Changes(reading, asked.exclude, tuple(asked.include))


def _row(file: File) -> Json:
    summary = file.table.summary if file.table else {}
    return {
        "id": file.pk,
        "name": file.name,
        "partner": file.delivery.partner.slug,
        "pack": file.delivery.pack,
        "state": file.state,
        "dataset": file.table.dataset_id if file.table else None,
        **{name: summary[name] for name in ("as_of", "currency", "rows") if summary},
    }


def _in_review(file: File) -> Json:
    found = _row(file) | {"revision": revision_of(file), "state": table_state(file)}
    if file.table is None:
        return found
    review = table_review(file)
    edition = review["edition"] or {}
    found |= {n: review[n] for n in ("columns", "values", "skipped", "problems", "warnings")}
    return found | {name: edition.get(name, []) for name in ("accepted", "exclusions")}
