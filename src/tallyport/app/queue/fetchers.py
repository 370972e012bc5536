"""Fetching several sources at once, so that a slow or failing one holds up no other."""

from __future__ import annotations

import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

import structlog
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from tallyport.app.actions.fetch import Fetched, fetch, only_due
from tallyport.app.store.models import Source
from tallyport.app.store.transitions import Work

log = structlog.get_logger(__name__)

_AT_ONCE = 8
_REST_SECONDS = 10
"""After a fetch whose outcome could not be stored. The source is still due."""


class Fetchers:
    def __init__(self, actor: str = "schedule") -> None:
        self._actor = actor
        self._threads = ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="fetch")
        self._under_way: dict[int, Future[Fetched]] = {}
        self._rest_until = 0.0

    def start_due(self, sources: QuerySet[Source]) -> None:
        """It waits for none of them."""
        for source_id, future in list(self._under_way.items()):
            if future.done():
                del self._under_way[source_id]
                if error := future.exception():
                    log.error("fetch_error", subject=f"s_{source_id}", exc_info=error)
                    self._rest_until = time.monotonic() + _REST_SECONDS
        if time.monotonic() < self._rest_until:
            return
        for source in only_due(sources, now=timezone.now()).exclude(pk__in=self._under_way):
            self._under_way[source.pk] = self._threads.submit(self._fetch, source)

    def fetch_all(self, sources: Iterable[Source]) -> list[Fetched]:
        return list(self._threads.map(self._fetch, sources))

    def _fetch(self, source: Source) -> Fetched:
        try:
            return fetch(source, work=Work(self._actor, clock=timezone.now))
        finally:
            connection.close()
