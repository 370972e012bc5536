"""The rows that a person's partners allow them."""

from __future__ import annotations

from typing import TypeVar

from django.db.models import Model, QuerySet

from tallyport.core.access import Access

M = TypeVar("M", bound=Model)


def within_reach(access: Access, rows: QuerySet[M], partner: str = "partner") -> QuerySet[M]:
    """`partner` is the path from a row to its partner. A limited person gets no row of none."""
    return rows if access.partners is None else rows.filter(**{f"{partner}__in": access.partners})
