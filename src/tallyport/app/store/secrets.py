"""Secrets that are handed out once and recognised later by their hash."""

from __future__ import annotations

import hashlib
import secrets
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from tallyport.app.store.models.people import Secret

S = TypeVar("S", bound=Secret)


def issue(kind: type[S], *, now: datetime, **facts: Any) -> str:
    secret = secrets.token_urlsafe(32)
    kind._default_manager.create(sha256=_hash(secret), created_at=now, **facts)
    return secret


def live(kind: type[S], *, now: datetime) -> QuerySet[S]:
    return kind._default_manager.filter(Q(ends_at=None) | Q(ends_at__gt=now))


def recognise(kind: type[S], secret: str, *, now: datetime) -> S | None:
    return live(kind, now=now).filter(sha256=_hash(secret)).first()


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
