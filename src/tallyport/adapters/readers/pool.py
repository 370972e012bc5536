"""Reading, at arm's length: files are parsed in a child process that may die without harm."""

from __future__ import annotations

import pickle
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.ahead import BookAhead
from tallyport.adapters.readers.formats import identify
from tallyport.adapters.readers.messages import MailFile, Reply, Request
from tallyport.adapters.readers.process import MemoryLimitError, ProcessDiedError, ReaderProcess
from tallyport.adapters.readers.sizing import sizing_here
from tallyport.adapters.readers.stored import load_lines, load_reading
from tallyport.core.focus import EVERYTHING, Focus
from tallyport.core.geometry import Box
from tallyport.core.problems import RefusedError
from tallyport.core.reading import PLAIN_FORMATS, Line, Page, Reading

READER_VERSION = 4
"""Raise it when the same bytes would read differently: stored readings are keyed by it."""


class ReaderFailedError(Exception):
    """The reader broke down on this file. Unlike a refusal, it may be worth another try."""


class Readers:
    """Reads files for any number of threads, on one copy of the models."""

    def __init__(
        self,
        *,
        seconds_per_page: float = limits.MAX_SECONDS_PER_PAGE,
        memory_bytes: int | None = None,
        lean: bool = False,
    ) -> None:
        sizing = sizing_here(lean=lean)
        self._sizing, self.capacity = sizing, sizing.calls
        """How many calls to keep in flight to keep the cores busy. Further ones wait."""
        self._seconds, self._memory = seconds_per_page, memory_bytes or sizing.memory_bytes
        self._slots = threading.Semaphore(self.capacity)
        self._entrance = threading.Lock()
        self._easel = threading.Lock()
        """Pages are drawn one at a time, but past the queue: a person may be waiting."""
        self._lifecycle = threading.Lock()
        self._process: ReaderProcess | None = None
        self._closed = False
        self._ahead: BookAhead | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm(self, *, models: bool = True) -> None:
        """Start the child and return at once; it loads its models or libraries meanwhile."""
        self._running(warm="models" if models else "tables")

    def read(self, path: Path) -> Reading:
        format = identify(path)  # Most bad files are refused here, without waiting for the child.
        as_plain = format if format in PLAIN_FORMATS else ""
        return load_reading(self._call(Request(path.absolute(), as_plain=as_plain)))

    def read_book(self, path: Path) -> bytes:
        """A spreadsheet, in the form that `books.stored` loads."""
        if (ahead := self._ahead) and ahead.is_of(path):
            self._ahead = None
            return ahead.book.result()
        return self._read_book(path)

    def start_book(self, path: Path) -> None:
        """Return at once; `read_book` gives the result, also for a copy. One at a time."""
        self._ahead = self._ahead or BookAhead(path, self._read_book)

    def _read_book(self, path: Path) -> bytes:
        identify(path, reads="tables")
        return self._call(Request(path.absolute(), as_book=True))

    def unpack_mail(self, content: bytes) -> list[MailFile]:
        """No file stands for a mail that could be tried again, so a breakdown refuses it."""
        try:
            files: list[MailFile] = pickle.loads(self._call(Request(Path(), mail=content)))
        except ReaderFailedError as error:
            raise RefusedError("unreadable", f"{error} Save its files and upload them.") from error
        return files

    def reread(
        self, path: Path, page: int, regions: Sequence[Box], focus: Focus = EVERYTHING
    ) -> list[list[Line]]:
        """Find and read the whole lines of each region afresh. Pages count from 1."""
        if not regions:
            return []
        return load_lines(self._call(Request(path.absolute(), page, tuple(regions), focus)))

    def draw(self, path: Path, page: int) -> bytes:
        """A JPEG of the page, turned as it was read, so that the reading's boxes fit it."""
        return self._call(Request(path.absolute(), page, as_picture=True))

    def draw_for_model(self, path: Path, page: int) -> bytes:
        """The same, at a size that vision models read well: what `Part.draw` gives."""
        return self._call(Request(path.absolute(), page, as_picture=True, for_model=True))

    def find_photos(self, path: Path, page: Page) -> tuple[bytes, list[Box]]:
        """The page as `draw` gives it, and its parts that are only a picture, best first."""
        found: tuple[bytes, list[Box]] = pickle.loads(
            self._call(Request(path.absolute(), page.number, photos_in=page))
        )
        return found

    def close(self) -> None:
        """Stop the child. Calls in flight, and any later ones, raise ReaderFailedError."""
        with self._lifecycle:
            self._closed = True
        if self._process:
            self._process.stop("was closed")

    def _call(self, request: Request) -> bytes:
        reply = self._ask(request)
        if reply.kind == "refused":
            raise RefusedError(*reply.content)
        if reply.kind == "failed":
            raise ReaderFailedError(f"The reader failed on this file: {reply.content}")
        return bytes(reply.content)

    def _ask(self, request: Request) -> Reply:
        try:
            with self._easel if request.as_picture else self._holding(1):
                return self._running().ask(request)
        except ProcessDiedError:
            pass  # Any file in flight may be the cause, so each is tried again alone.
        try:
            with self._holding(self.capacity), self._easel:
                return self._running().ask(request)
        except ProcessDiedError as death:
            # Under a small host's lower limit it may be a sound file, and worth another try.
            if isinstance(death, MemoryLimitError) and self._memory == limits.MAX_MEMORY_BYTES:
                raise limits.too_much_memory() from None
            raise ReaderFailedError(f"The reader {death} while reading this file.") from None

    @contextmanager
    def _holding(self, slots: int) -> Iterator[None]:
        held = 0
        try:
            with self._entrance:  # Nobody overtakes a call that is gathering every slot.
                while held < slots:
                    held += self._slots.acquire()
            yield
        finally:
            if held:
                self._slots.release(held)

    def _running(self, *, warm: str = "") -> ReaderProcess:
        with self._lifecycle:
            if self._closed:
                raise ReaderFailedError("The reader was closed before this file was read.")
            if not (self._process and self._process.alive):
                self._process = ReaderProcess(
                    workers=self._sizing.workers,
                    roomy=self._sizing.is_roomy,
                    seconds=self._seconds,
                    memory=self._memory,
                    warm=warm,
                )
            return self._process
