"""The workers in other processes."""

from __future__ import annotations

from django.db.models import QuerySet

from tallyport.app.store.models import WorkerBeat
from tallyport.app.store.sessions import session_name


def other_workers() -> QuerySet[WorkerBeat]:
    return WorkerBeat.objects.live().exclude(session=session_name())
