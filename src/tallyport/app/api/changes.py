"""How what is published has changed."""

from datetime import date, datetime, time
from typing import Any

from ninja import Query, Router
from pydantic import AwareDatetime, BaseModel, Field

from tallyport.app.api.access import BearerToken
from tallyport.app.api.shapes import Page, Selection, answers, page_of, selected
from tallyport.app.features.catalogue.change_words import describe_change
from tallyport.app.store import models
from tallyport.app.store.office_day import office_zone
from tallyport.app.web.pages import Request
from tallyport.core.access import Right
from tallyport.core.changes import Cause, ChangeKind
from tallyport.core.plain import Json

router = Router(tags=["Records"], auth=BearerToken(Right.SEE))


class Change(BaseModel):
    id: int
    at: datetime
    record: int
    version: int = Field(description="The one that went up, or that came down.")
    partner: str
    pack: str
    kind: ChangeKind
    cause: Cause
    details: dict[str, Any] = Field(description="Prices are the partner's, before any markup.")
    description: str


class ChangeSelection(Selection):
    since: AwareDatetime | date | None = Field(
        None, description="A day at the office, or a time with its offset, such as `Z`."
    )
    kind: ChangeKind | None = None
    record: int | None = Field(None, ge=1, le=10**18)


@router.get("/changes", response=answers(Page[Change]))
def list_changes(request: Request, selection: Query[ChangeSelection]) -> Json:
    since = selection.since
    if since and not isinstance(since, datetime):
        since = datetime.combine(since, time(), office_zone())
    wanted = {"at__gte": since, "kind": selection.kind, "record": selection.record}
    found = models.Change.objects.filter(**{k: value for k, value in wanted.items() if value})
    rows = selected(request, found.select_related("record__partner"), selection, "record__")
    return page_of(rows, selection, _change_row)


def _change_row(change: models.Change) -> Json:
    return {
        "id": change.pk,
        "at": change.at,
        "record": change.record_id,
        "version": change.version_id,
        "partner": change.record.partner.slug,
        "pack": change.record.pack,
        "kind": change.kind,
        "cause": change.cause,
        "details": change.details,
        "description": describe_change(change),
    }
