"""Places that published records are sent to, a folder each."""

from __future__ import annotations

from contextlib import AbstractContextManager

from tallyport.adapters.connections import Kinds, Settings
from tallyport.adapters.destinations.port import DestinationClient

DESTINATIONS = Kinds(__name__, {"wordpress": None, "webhook": None})
SHOW_ARTICLES = frozenset({"wordpress"})
"""The kinds that take an `Article` and its photo. The others take an event."""


def open_destination(
    kind: str, settings: Settings, *, allowed_hosts: frozenset[str]
) -> AbstractContextManager[DestinationClient]:
    client: AbstractContextManager[DestinationClient] = DESTINATIONS.connect(
        kind, settings, allowed_hosts=allowed_hosts
    )
    return client
