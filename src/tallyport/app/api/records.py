"""Published records of documents."""

from typing import Any

from django.db.models import QuerySet
from ninja import Query, Router
from pydantic import BaseModel, Field

from tallyport.app.api.access import BearerToken
from tallyport.app.api.shapes import Page, Selection, answers, page_of, selected
from tallyport.app.reports.masking import Mask
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import Access, Right
from tallyport.core.plain import Json
from tallyport.core.states import VersionState

router = Router(tags=["Records"], auth=BearerToken(Right.SEE))


class Record(BaseModel):
    id: int
    version: int
    partner: str
    pack: str
    file: int = Field(description="The first file of the document that it was read from.")
    state: VersionState
    data: dict[str, Any] = Field(description="By the pack's fields. Decimals are strings.")
    evidence: dict[str, list[dict[str, Any]]]


@router.get("/records", response=answers(Page[Record]))
def list_records(request: Request, selection: Query[Selection]) -> Json:
    published = selected(request, versions_in(VersionState.PUBLISHED), selection, "record__")
    return page_of(published, selection, lambda version: record_row(version, request.access))


@router.get("/records/{int:record_id}", response=answers(Record))
def show_record(request: Request, record_id: int) -> Json:
    published = versions_in(VersionState.PUBLISHED)
    version = get_visible(request, published, "record__partner", record=record_id)
    return record_row(version, request.access)


def versions_in(state: VersionState) -> QuerySet[Version]:
    versions = Version.objects.select_related("record__partner", "document__first_file__delivery")
    return versions.defer("draft", "document__first_file__page_draft").filter(state=state)


def record_row(version: Version, access: Access) -> Json:
    schema = pack_of(version.document.first_file).schema
    mask = Mask(schema, access)
    return {
        "id": version.record_id,
        "version": version.pk,
        "partner": version.record.partner.slug,
        "pack": version.record.pack,
        "file": version.document.first_file_id,
        "state": version.state,
        "data": mask.values({name: version.data.get(name) for name in schema.fields}),
        "evidence": mask.evidence(version.evidence),
    }
