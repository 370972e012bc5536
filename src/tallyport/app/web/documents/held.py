"""What is waiting for a person, as the queue's filters select it."""

from __future__ import annotations

from typing import TypeVar
from urllib.parse import urlencode

from django.db import models
from django.db.models import QuerySet

from tallyport.app.reports.rows import newest_held
from tallyport.app.store.confirming import awaiting_reconfirmation
from tallyport.app.store.models import File, Version
from tallyport.app.web.pages import Request, visible
from tallyport.core.states import FileState, VersionState

M = TypeVar("M", bound=models.Model)


def filters(request: Request) -> dict[str, str]:
    given = {name: request.GET.get(name, "").replace("\0", "") for name in ("partner", "pack")}
    return {name: value for name, value in given.items() if value}


def filter_suffix(request: Request) -> str:
    """For links, so that a person stays within the part of the queue that they chose."""
    return f"?{urlencode(chosen)}" if (chosen := filters(request)) else ""


def held_versions(request: Request) -> QuerySet[Version]:
    return filtered(request, newest_held(), "record").order_by("id")


def count_held(request: Request) -> int:
    held = Version.objects.filter(state=VersionState.NEEDS_REVIEW)
    return filtered(request, held, "record").values("record").distinct().count()


def to_reconfirm(request: Request) -> QuerySet[Version]:
    """Those that have waited longest come first."""
    due = Version.objects.filter(
        pk__in=awaiting_reconfirmation(request.work.clock()).values("published")
    )
    return filtered(request, due, "record").order_by("record__confirm_by", "id")


def held_tables(request: Request) -> QuerySet[File]:
    held = File.objects.filter(state=FileState.NEEDS_REVIEW, table__isnull=False)
    return filtered(request, held, "delivery").order_by("id")


def filtered(request: Request, rows: QuerySet[M], owner: str) -> QuerySet[M]:
    paths = {"partner": f"{owner}__partner__slug", "pack": f"{owner}__pack"}
    chosen = {paths[name]: value for name, value in filters(request).items()}
    return visible(request, rows, f"{owner}__partner").filter(**chosen)
