"""How the sources stand, and what is failing. Settings and credentials are never given."""

from datetime import datetime
from typing import Literal

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from tallyport.app.actions.fetch import ask_for_fetch
from tallyport.app.api.access import BearerToken
from tallyport.app.api.shapes import Page, Paging, Selection, answers, page_of, selected
from tallyport.app.reports import connections
from tallyport.app.store.models import Source
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import Right
from tallyport.core.plain import Json

router = Router(tags=["Sources and alerts"], auth=BearerToken(Right.SEE))


class SourceRow(BaseModel):
    id: int
    partner: str
    pack: str
    kind: str
    name: str
    state: Literal["not_tried", "working", "needs_attention", "failing", "paused"]
    listed: int
    missing: int = Field(description="Gone from the listing, and waiting for a person's word.")
    worked_at: datetime | None
    failures: int = Field(description="In a row.")
    due_at: datetime | None
    problem: str | None = Field(description="The message of its open alert.")


class AlertRow(BaseModel):
    about: str = Field(description="What failed, such as s_3 for the source with the id 3.")
    partner: str | None
    title: str
    message: str
    raised_at: datetime


@router.get("/sources", response=answers(Page[SourceRow]))
def list_sources(request: Request, selection: Query[Selection]) -> Json:
    sources, problems = connections.all_sources(), connections.open_problems()
    return page_of(selected(request, sources, selection), selection, lambda s: _row(s, problems))


@router.post(
    "/sources/{int:source_id}/fetch",
    response=answers(SourceRow, 202),
    auth=BearerToken(Right.UPLOAD),
)
def fetch_source(request: Request, source_id: int) -> Status[Json]:
    """The worker fetches it in its next round. Then `due_at` moves on."""
    source = get_visible(request, connections.all_sources(), pk=source_id)
    ask_for_fetch(source, work=request.work)
    source.refresh_from_db(fields=["due_at"])
    return Status(202, _row(source, connections.open_problems()))


@router.get("/alerts", response=answers(Page[AlertRow]))
def list_alerts(request: Request, paging: Query[Paging]) -> Json:
    return page_of(connections.open_alerts(request.access), paging, connections.alert_row)


def _row(source: Source, problems: dict[str, str]) -> Json:
    return connections.Status(source, problems.get(source.ref, "")).as_json() | {"id": source.pk}
