"""Testing a source or a destination, saved or not."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass

import structlog
from django.utils.translation import gettext as _

from tallyport.adapters.connections import RemoteError
from tallyport.app.actions.connection_settings import fields_for
from tallyport.app.actions.fetch import try_source
from tallyport.app.actions.hosts import parse_host
from tallyport.app.actions.managing import require_manager
from tallyport.app.store.credentials import allowed_hosts
from tallyport.app.store.models import Connection, Destination, Source
from tallyport.app.store.transitions import Work
from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line

log = structlog.get_logger(__name__)
_NAMES_SHOWN = 5
_PRIVATE = re.compile(r"^The host (\S+) is at a private address")


@dataclass(frozen=True, slots=True)
class Trial:
    works: bool
    message: str = ""
    """Why not; or what a destination answered."""
    files: int | None = None
    names: tuple[str, ...] = ()
    host_to_allow: str | None = None


def try_connection(connection: Connection, *, work: Work) -> Trial:
    require_manager(work.access)
    try:
        return _try(connection)
    except RemoteError as error:
        return Trial(False, str(error), host_to_allow=host_to_allow(connection, str(error)))
    except Exception as error:
        # A library's own message may quote what it was sent.
        cause = type(error).__name__
        log.warning("trial_error", kind=connection.kind, error=cause)
        message = _("The test stopped with %(error)s. Check the settings, and try again.")
        return Trial(False, message % {"error": cause})


def host_to_allow(connection: Connection, message: str) -> str | None:
    """Only one that the admin typed: a server must not get its choice allowed by redirecting."""
    refused = _PRIVATE.match(message)
    for field in fields_for(connection).values():
        if refused and field.is_address:
            with suppress(UsageError):
                entry = parse_host(str(connection.settings.get(field.name)))
                if re.sub(r":\d+$", "", entry) == parse_host(refused[1]):
                    # If it is allowed already, the refusal was of another port.
                    return None if entry in allowed_hosts() else entry
    return None


def _try(connection: Connection) -> Trial:
    if isinstance(connection, Source):
        items = try_source(connection)
        names = tuple(one_line(item.name) for item in items[:_NAMES_SHOWN])
        return Trial(True, files=len(items), names=names)
    from tallyport.app.actions.outbox import try_destination

    assert isinstance(connection, Destination)
    return Trial(True, try_destination(connection))
