"""What every destination can do. Whatever goes wrong is a `RemoteError`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Protocol, TypedDict

from tallyport.adapters.connections import RemoteError


class Happening(StrEnum):
    PUBLISHED = auto()
    UPDATED = auto()
    REMOVED = auto()


class Article(TypedDict):
    """The body for a destination that shows pages. Only `html` is markup."""

    title: str
    slug: str
    excerpt: str
    html: str
    categories: list[str]


@dataclass(frozen=True, slots=True)
class Parcel:
    id: str
    """The same on every attempt, as the body is."""
    mark: str
    """The same for every parcel about one record, and unlike any other installation's."""
    happening: Happening
    body: str
    """JSON."""
    photo: bytes | None = None
    insists: bool = False
    """Whether to bring back what someone at the destination removed."""


class Notes(Protocol):
    """What a client knows of one record at its destination."""

    @property
    def known(self) -> Mapping[str, Any]: ...

    def keep(self, **facts: Any) -> None:
        """Stored at once, whatever becomes of the parcel. Raises if the sender has to stop."""


class ParcelError(RemoteError):
    """This parcel was refused. Others may be taken."""


class RemovedThereError(RemoteError):
    """Someone at the destination removed the record, and their decision stands."""


class GoneError(RemoteError):
    """The destination wants nothing more."""


class DestinationClient(Protocol):
    def check(self, *, now: datetime) -> str:
        """Publishes nothing. Gives a sentence on what it found."""

    def send(self, parcel: Parcel, notes: Notes, *, now: datetime) -> None:
        """Safe to repeat, wherever an earlier attempt stopped."""
