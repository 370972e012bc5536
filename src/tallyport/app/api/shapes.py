"""What routes share: paging, filters, problems and errors."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from django.db import models
from ninja import Schema
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tallyport.app.web.pages import Request, visible
from tallyport.core.plain import Json
from tallyport.core.printable import one_line
from tallyport.core.problems import Kind

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)
Line = Annotated[str, AfterValidator(lambda text: one_line(text).strip())]
"""Without the control characters that a database refuses."""


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Paging(Schema):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)


class Selection(Paging):
    partner: Line | None = Field(None, description="Its slug.")
    pack: Line | None = None


class Page(BaseModel, Generic[T]):
    count: int = Field(description="Of all pages together.")
    items: list[T]


class Problem(BaseModel):
    code: str
    field: str | None = None
    kind: Kind | None = None
    message: str
    place: dict[str, Any] | None = Field(None, description="A page and box, or a sheet and cell.")


class Accepted(Problem):
    person: str | None = None
    reason: str | None = None


class Exclusion(BaseModel):
    key: dict[str, str]
    person: str
    reason: str


class Error(BaseModel):
    code: str
    message: str
    problems: list[Problem] = Field([], description="Those that kept something from approval.")


FAILURES = frozenset({400, 401, 403, 404, 409, 422})


def answers(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, FAILURES: Error}


def selected(
    request: Request, rows: models.QuerySet[M], selection: Selection, owner: str = ""
) -> models.QuerySet[M]:
    """`owner` is the path, with its `__`, to what has the partner and the pack."""
    wanted = {f"{owner}partner__slug": selection.partner, f"{owner}pack": selection.pack}
    chosen = {path: value for path, value in wanted.items() if value}
    return visible(request, rows, f"{owner}partner").filter(**chosen)


def page_of(rows: models.QuerySet[M], paging: Paging, shape: Callable[[M], Json]) -> Json:
    """Oldest first, so that what arrives meanwhile does not shift the pages."""
    shown = rows.order_by("pk")[paging.offset : paging.offset + paging.limit]
    return {"count": rows.count(), "items": list(map(shape, shown))}
