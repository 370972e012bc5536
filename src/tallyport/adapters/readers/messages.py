"""What the parent and the reading process say to each other."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from tallyport.core.focus import EVERYTHING, Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Page


@dataclass(frozen=True, slots=True)
class Upload:
    content: bytes
    side: int
    least: int


@dataclass(frozen=True, slots=True)
class Request:
    """Read a whole file or, given a page, those regions of it again, or draw that page."""

    path: Path
    page: int | None = None
    regions: tuple[Box, ...] = ()
    focus: Focus = EVERYTHING
    as_book: bool = False
    as_picture: bool = False
    for_model: bool = False
    photos_in: Page | None = None
    """The page's reading, if its photos are to be found."""
    as_plain: str = ""
    """The format, if it is one that needs no models."""
    mail: bytes | None = None
    """To be taken apart. It may come from an archive or a mailbox, and so have no path."""
    upload: Upload | None = None
    """A picture to be encoded afresh."""


@dataclass(frozen=True, slots=True)
class MailFile:
    name: str
    content: bytes
    is_body: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    kind: Literal["progress", "done", "refused", "failed"]
    content: Any = None


def send(pipe: IO[bytes], ticket: int, message: Request | Reply) -> None:
    pipe.write(pickle.dumps((ticket, message)))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[tuple[int, Any]]:
    """Tickets and messages, until the other side is gone."""
    while True:
        try:
            yield pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError, OSError):
            return
