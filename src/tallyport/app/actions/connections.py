"""Setting up sources and destinations."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

import structlog
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tallyport.adapters.connection_fields import SettingField
from tallyport.adapters.connections import Settings
from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions.connection_settings import Given, changed_fields, checked_settings
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.store.alerts import clear_alert
from tallyport.app.store.credentials import seal
from tallyport.app.store.models import Connection, Destination, Partner, Source
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line

log = structlog.get_logger(__name__)
C = TypeVar("C", bound=Connection)
LONGEST_NAME = 100
_WAYS_IN = {"login", "login_url", "security", "ca_certificate", "fingerprint"}


def add_source(
    kind: str,
    given: Given,
    *,
    partner: str,
    country: str | None = None,
    pack: PackSource,
    name: str = "",
    work: Work,
) -> Source:
    """`partner` is a slug, and is created on first use."""
    require_manager(work.access)
    load_pack(pack)
    source = with_settings(Source(kind=kind, pack=pack.name, pack_text=pack.text), given)
    source.name = _name(name) or kind
    source.partner, _is_new = Partner.objects.get_or_create(slug=partner)
    with partner_transaction(source.partner_id):
        if country:
            Partner.objects.filter(pk=source.partner_id).update(country=country)
        _add(source, among=source.partner.sources.filter(pack=pack.name), work=work)
    return source


def add_destination(kind: str, given: Given, *, name: str = "", work: Work) -> Destination:
    require_manager(work.access)
    destination = with_settings(Destination(kind=kind, name=_name(name) or kind), given)
    _add(destination, among=Destination.objects.all(), work=work)
    return destination


def change(
    connection: C,
    given: Given,
    *,
    name: str = "",
    pack: PackSource | None = None,
    seen: str | None = None,
    work: Work,
) -> C:
    """`seen` is the fingerprint of what a form showed; `pack` is for a source."""
    require_manager(work.access)
    if pack:
        load_pack(pack)
    with _locked(connection) as stored:
        if seen is not None:
            require_unchanged(as_shown(stored), seen=seen)
        settings = checked_settings(stored, given)
        if isinstance(stored, Source):
            _repoint(stored, settings, pack or PackSource(stored.pack, stored.pack_text))
        stored.name = _name(name) or stored.name
        _start(_holding(stored, settings), "change", work=work)
    return stored


def pause(connection: Connection, *, work: Work) -> None:
    """Nothing is tried meanwhile, so nothing could clear its alert."""
    require_manager(work.access)
    with _locked(connection) as stored:
        stored.paused_at = stored.paused_at or work.clock()
        stored.save(update_fields=["paused_at"])
        clear_alert(stored.ref, now=work.clock())
    log.info("pause", subject=connection.ref, actor=work.actor)


def resume(connection: Connection, *, work: Work) -> None:
    require_manager(work.access)
    with _locked(connection) as stored:
        stored.paused_at = None
        _start(stored, "resume", work=work)


def remove(connection: Connection, *, work: Work) -> None:
    """What came from it, or was sent to it, stays."""
    require_manager(work.access)
    with _locked(connection) as stored:
        clear_alert(ref := stored.ref, now=work.clock())
        stored.delete()
    log.info("remove", subject=ref, actor=work.actor)


def with_settings(connection: C, given: Given) -> C:
    """A copy that is not saved, and can be tested."""
    return _holding(copy(connection), checked_settings(connection, given))


def as_shown(connection: Connection) -> list[object]:
    pack = connection.pack if isinstance(connection, Source) else None
    return [connection.name, connection.settings, connection.credentials, pack]


def _holding(connection: C, settings: Settings) -> C:
    connection.settings, connection.credentials = settings.shown(), seal(settings.secrets())
    return connection


def _repoint(source: Source, settings: Settings, pack: PackSource) -> None:
    """Under another folder or pattern, its old items would look as if they had left."""
    if pack.name != source.pack or any(map(_shapes_listing, changed_fields(source, settings))):
        source.items.all().delete()
        source.missing = 0
    source.pack, source.pack_text = pack.name, pack.text


def _shapes_listing(field: SettingField) -> bool:
    """Otherwise the items are kept, so that what left while it was failing is still noticed."""
    is_pause = field.type in ("integer", "number") and not field.is_address
    return not is_pause and field.name not in _WAYS_IN


def _add(connection: C, *, among: QuerySet[C], work: Work) -> None:
    """Whoever never saw the answer will add it again, and would get everything twice."""
    for other in among.filter(kind=connection.kind):
        if other.settings == connection.settings:
            raise UsageError(_("This is set up already, as %(ref)s.") % {"ref": other.ref})
    _start(connection, "add", work=work)


def _start(connection: Connection, event: str, *, work: Work) -> None:
    connection.due_at, connection.failures = work.clock(), 0
    connection.save()
    log.info(event, subject=connection.ref, actor=work.actor)


@contextmanager
def _locked(connection: C) -> Iterator[C]:
    """As it is stored now. A fetch writes its outcome under the same lock."""
    partner_id = connection.partner_id if isinstance(connection, Source) else None
    with partner_transaction(partner_id) if partner_id else transaction.atomic():
        rows = type(connection)._default_manager.select_for_update()
        if (stored := rows.filter(pk=connection.pk).first()) is None:
            raise UsageError(_("Someone else has just removed this."))
        yield stored


def _name(text: str) -> str:
    name = one_line(text).strip()
    if len(name) > LONGEST_NAME:
        raise UsageError(_("A name can have at most %(most)s characters.") % {"most": LONGEST_NAME})
    return name
