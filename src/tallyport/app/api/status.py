"""Sending files, and what became of them."""

from datetime import date, datetime
from typing import IO, cast

from django.db.models import Prefetch, QuerySet
from ninja import File as Attached
from ninja import Form, Query, Router, Schema, Status, UploadedFile
from pydantic import BaseModel, Field

from tallyport.adapters.pack_loader import PackSource, installed_packs
from tallyport.app.actions.upload import upload
from tallyport.app.api.access import BearerToken
from tallyport.app.api.errors import NotFoundError
from tallyport.app.api.shapes import (
    Line,
    Page,
    Paging,
    Problem,
    Selection,
    answers,
    page_of,
    selected,
)
from tallyport.app.reports.masking import Mask
from tallyport.app.reports.outcomes import file_outcome
from tallyport.app.store.lookups import pack_of, versions_of
from tallyport.app.store.models import Delivery, File, Partner
from tallyport.app.web.pages import Request, get_visible, visible
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.states import IN_PROGRESS, DeliveryState, FileState, VersionState

router = Router(tags=["Files and deliveries"], auth=BearerToken(Right.SEE))


class PartnerRow(BaseModel):
    slug: str
    name: str
    country: str | None


class FileRow(BaseModel):
    id: int
    name: str
    state: FileState
    settled: bool = Field(description="False while the line is still at work on it.")
    partner: str
    pack: str
    delivery: int
    dataset: int | None
    duplicate_of: int | None


class RecordState(BaseModel):
    id: int
    state: VersionState


class FileStatus(FileRow):
    problems: list[Problem]
    records: list[RecordState]


class DeliveryRow(BaseModel):
    id: int
    partner: str
    pack: str
    title: str
    as_of: date | None
    state: DeliveryState
    phase: str | None
    owner: str | None
    standing: str = Field(description="on_time, at_risk or late.")
    due_at: datetime | None


class DeliveryStatus(DeliveryRow):
    files: list[FileRow]


class Sending(Schema):
    partner: Line = Field(description="The slug of a partner that exists.")
    pack: Line
    as_of: date | None = None
    delivery: int | None = Field(None, description="To add the files to this card.")


class Received(BaseModel):
    name: str
    is_duplicate: bool
    file: FileRow = Field(description="For a duplicate, the file that was sent first.")


class Receipts(BaseModel):
    files: list[Received]


class FileSelection(Selection):
    state: FileState | None = None


class DeliverySelection(Selection):
    state: DeliveryState | None = None


@router.get("/partners", response=answers(Page[PartnerRow]))
def list_partners(request: Request, paging: Query[Paging]) -> Json:
    partners = visible(request, Partner.objects.all(), "pk")
    return page_of(
        partners, paging, lambda p: {"slug": p.slug, "name": p.title, "country": p.country or None}
    )


@router.post("/uploads", response=answers(Receipts, 202), auth=BearerToken(Right.UPLOAD))
def upload_files(
    request: Request, sending: Form[Sending], files: Attached[list[UploadedFile]]
) -> Status[Json]:
    """The files are stored at once and read afterwards. Ask for each until it has settled."""
    partners = visible(request, Partner.objects.all(), "pk")
    if not (partner := partners.filter(slug=sending.partner.lower()).first()):
        raise NotFoundError(
            f'There is no partner "{sending.partner}" among yours, which /api/partners lists. '
            "An admin adds one under Settings."
        )
    card = None
    if sending.delivery is not None:
        card = get_visible(request, partner.deliveries.all(), pk=sending.delivery)
        if card.pack != sending.pack or sending.as_of not in (None, card.as_of):
            raise UsageError("That delivery is of another pack or as-of date.")
    receipts = upload(
        [(file.name or "upload", cast(IO[bytes], file)) for file in files],
        partner=partner,
        pack=PackSource(card.pack, card.pack_text) if card else _pack(sending.pack, partner),
        as_of=sending.as_of,
        card=card,
        is_awaited=False,
        work=request.work,
    )
    originals = [(one.duplicate_of or one.file).pk for one in receipts]
    stored = _files().in_bulk(originals)
    received = [
        {"name": one.name, "is_duplicate": bool(one.duplicate_of), "file": _file_row(stored[pk])}
        for one, pk in zip(receipts, originals, strict=True)
    ]
    return Status(202, {"files": received})


@router.get("/files", response=answers(Page[FileRow]))
def list_files(request: Request, selection: Query[FileSelection]) -> Json:
    files = selected(request, _files(), selection, "delivery__")
    files = files.filter(state=selection.state) if selection.state else files
    return page_of(files, selection, _file_row)


@router.get("/files/{int:file_id}", response=answers(FileStatus))
def show_file(request: Request, file_id: int) -> Json:
    file = get_visible(request, _files(), "delivery__partner", pk=file_id)
    mask = Mask(pack_of(file).schema, request.access)
    return _file_row(file) | {
        "problems": mask.problems(file_outcome(file.pk)["problems"]),
        "records": [
            {"id": record, "state": state}
            for record, state in versions_of(file).values_list("record", "state")
        ],
    }


@router.get("/deliveries", response=answers(Page[DeliveryRow]))
def list_deliveries(request: Request, selection: Query[DeliverySelection]) -> Json:
    cards = selected(request, Delivery.objects.select_related("partner", "owner"), selection)
    cards = cards.filter(state=selection.state) if selection.state else cards
    return page_of(cards, selection, _delivery_row)


@router.get("/deliveries/{int:delivery_id}", response=answers(DeliveryStatus))
def show_delivery(request: Request, delivery_id: int) -> Json:
    cards = Delivery.objects.prefetch_related(Prefetch("files", _files().order_by("pk")))
    card = get_visible(request, cards, pk=delivery_id)
    return _delivery_row(card) | {"files": list(map(_file_row, card.files.all()))}


def _pack(name: str, partner: Partner) -> PackSource:
    """By name alone, never by path. A pack file is known once the partner has used it."""
    if name in installed_packs():
        return PackSource(name)
    if earlier := partner.deliveries.filter(pack=name).exclude(pack_text="").last():
        return PackSource(name, earlier.pack_text)
    raise UsageError(f'There is no pack "{name}". Give one of {", ".join(installed_packs())}.')


def _files() -> QuerySet[File]:
    files = File.objects.select_related("delivery__partner", "table")
    return files.defer("page_draft", "table__summary")


def _file_row(file: File) -> Json:
    return {
        "id": file.pk,
        "name": file.name,
        "state": file.state,
        "settled": file.state not in IN_PROGRESS,
        "partner": file.delivery.partner.slug,
        "pack": file.delivery.pack,
        "delivery": file.delivery_id,
        "dataset": file.table.dataset_id if file.table else None,
        "duplicate_of": file.duplicate_of_id,
    }


def _delivery_row(card: Delivery) -> Json:
    own = ("id", "pack", "title", "as_of", "state", "standing", "due_at")
    return {name: getattr(card, name) for name in own} | {
        "partner": card.partner.slug,
        "phase": card.phase or None,
        "owner": card.owner.name if card.owner else None,
    }
