"""One visit to a source: its listing, and the bytes of whatever has changed."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import dataclass, field

import structlog

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.adapters.sources import SOURCES, open_source
from tallyport.adapters.sources.port import Item, ItemError, SourceClient
from tallyport.app.actions.gather import Arrival, gather_stream
from tallyport.app.store.credentials import allowed_hosts, settings_of
from tallyport.app.store.models import Source, SourceItem
from tallyport.app.store.outages import raise_if_outage

log = structlog.get_logger(__name__)


@dataclass(frozen=True, slots=True)
class Taken:
    key: str
    stamp: str
    arrivals: list[Arrival]


@dataclass(slots=True)
class Visit:
    listed: set[str] | None = None
    """Every item's key; None unless the visit came to its end."""
    withdraws: bool = False
    """Whether records go when their item does."""
    taken: list[Taken] = field(default_factory=list)
    unready: int = 0
    errors: list[RemoteError] = field(default_factory=list)


def connect(source: Source) -> AbstractContextManager[SourceClient]:
    return open_source(source.kind, settings_of(source, SOURCES), allowed_hosts=allowed_hosts())


def visit_source(source: Source) -> Visit:
    """It raises only for an outage of ours, and keeps what was downloaded before a failure."""
    visit = Visit()
    try:
        with connect(source) as client:
            _go_through(client, source, visit)
    except RemoteError as error:
        raise_if_outage(error)
        visit.errors.insert(0, error)
    except Exception as error:
        raise_if_outage(error)
        log.exception("fetch_error", subject=source.ref)
        message = f"The fetch stopped with {type(error).__name__}. The log has the details."
        visit.errors.insert(0, RemoteError(message))
    return visit


def _go_through(client: SourceClient, source: Source, visit: Visit) -> None:
    reads_documents = load_pack(PackSource(source.pack, source.pack_text)).schema.reads != "tables"
    visit.withdraws = client.is_catalogue and reads_documents
    stamps = dict(source.items.filter(state__in=SourceItem.THERE).values_list("key", "stamp"))
    items = {item.key: item for item in client.listing()}
    for key, item in items.items():
        if item.stamp and item.stamp == stamps.get(key):
            continue
        if not item.is_ready:
            visit.unready += 1
            continue
        try:
            taken = _take(client, item, source, stamp=stamps.get(key, ""), bodies=reads_documents)
        except ItemError as error:
            raise_if_outage(error)
            visit.errors.append(error)
            continue
        if taken.arrivals or taken.stamp != stamps.get(key):
            visit.taken.append(taken)
    visit.listed = set(items)


def _take(client: SourceClient, item: Item, source: Source, *, stamp: str, bodies: bool) -> Taken:
    arrivals = []
    for download in client.download(item, stamp=stamp):
        stamp = download.stamp
        if bodies or not download.is_body:
            origin, slug = f"{source.ref} {item.key}", source.partner.slug
            arrivals += gather_stream(download.content, download.name, origin=origin, partner=slug)
    return Taken(item.key, item.stamp or stamp, arrivals)
