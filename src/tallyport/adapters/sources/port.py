"""What every source can do. Whatever goes wrong is a `RemoteError`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Protocol

from tallyport.adapters.connections import RemoteError


@dataclass(frozen=True, slots=True)
class Item:
    key: str
    """The same on every visit, and free of credentials: a path, an address or an id."""
    name: str
    stamp: str = ""
    """Changes when the content does. Empty if only asking for the item can tell."""
    size: int | None = None
    is_ready: bool = True
    """False while it may still be being written: it is there, but is not fetched yet."""


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    content: IO[bytes]
    """Valid until the next one is asked for."""
    stamp: str
    is_body: bool = False
    """The text of a mail rather than a file sent with it."""


class ItemError(RemoteError):
    """One item cannot be had, or is too large. The source's other items can."""


class SourceClient(Protocol):
    is_catalogue: bool
    """Whether what leaves it is no longer on offer. A tidied mailbox withdraws nothing."""

    def listing(self) -> list[Item]:
        """Everything, oldest first where that is known. Never a part: that is an error."""

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        """The item's files. None, if it has not changed since the `stamp` of its last download."""
