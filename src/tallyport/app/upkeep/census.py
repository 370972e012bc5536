"""Which blobs the rows name, and what a blob's name says about it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.utils import timezone

from tallyport.adapters.readers.archive import is_archive, members
from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.app.store import models
from tallyport.app.store.blobs import (
    book_name,
    original_name,
    original_on_disk,
    reading_name,
    rows_name,
)
from tallyport.core.problems import RefusedError

Among = Callable[[Any], Iterable[QuerySet[Any]]]
"""The rows of a model that are meant, in any number of queries."""

UPKEEP = "upkeep"
"""The lock of whoever removes anything, or must see nothing vanish."""


class Kind(Enum):
    ORIGINAL = auto()
    READING = auto()
    PAGE = auto()
    ROWS = auto()
    PHOTO = auto()
    FIGURES = auto()
    CACHED = auto()
    """It can be worked out again, and its name does not say from what."""
    DRAFT = auto()
    """Half written, by a release that kept these beside their targets."""
    STRAY = auto()


_HASHED = r"[0-9a-f]{2}/(?P<key>[0-9a-f]{64})"
_NAMES = {
    Kind.DRAFT: re.compile(r"(originals|readings|rows|public|derived)/(.*/)?tmp\w+\.part"),
    Kind.ORIGINAL: re.compile(rf"originals/{_HASHED}"),
    Kind.READING: re.compile(rf"readings/{_HASHED}/[\w.-]+/\w+\.(json|zip)"),
    Kind.PAGE: re.compile(rf"derived/pages/{_HASHED}/[\w.-]+/[\w-]+\.jpg"),
    Kind.ROWS: re.compile(rf"rows/{_HASHED}\.parquet"),
    Kind.PHOTO: re.compile(r"public/(?P<key>[0-9a-f]{24})(-small)?\.(jpg|png)"),
    Kind.FIGURES: re.compile(r"derived/(?P<key>[0-9a-f]{64})/.+"),
    Kind.CACHED: re.compile(r"derived/.+"),
}


class Blob(NamedTuple):
    name: str
    kind: Kind
    key: str
    """The hash by which rows and pins know it."""

    @property
    def is_hashed(self) -> bool:
        """Whether its name is made from its own content."""
        return self.kind in (Kind.ORIGINAL, Kind.ROWS, Kind.PHOTO) and "-small" not in self.name

    def may_have(self, sha256: str) -> bool:
        return not self.is_hashed or sha256.startswith(self.key)


class Need(NamedTuple):
    name: str
    by: str


def blob_named(name: str) -> Blob:
    for kind, pattern in _NAMES.items():
        if found := pattern.fullmatch(name):
            is_in_place = kind is not Kind.ORIGINAL or name == original_name(found["key"])
            return Blob(name, kind if is_in_place else Kind.STRAY, found.groupdict().get("key", ""))
    return Blob(name, Kind.STRAY, "")


def needs(among: Among = lambda model: [model._base_manager.all()]) -> Iterator[Need]:
    """Every blob that must be there, some more than once. A new kind of blob goes here."""

    def rows(model: type[Model], *columns: str) -> Iterator[Any]:
        for some in among(model):
            yield from some.values_list(*columns).iterator(200)

    columns = ("pk", "sha256", "reading__reader_version", "reading__format")
    for pk, sha256, version, format in rows(models.File, *columns):
        if sha256:
            yield Need(original_name(sha256), f"f_{pk}")
        if version:
            name_of = book_name if format in TABLE_FORMATS else reading_name
            yield Need(name_of(sha256, version), f"f_{pk}")
    for sha256, slug in rows(models.Archive, "sha256", "partner__slug"):
        yield Need(original_name(sha256), f"an archive from {slug}")
    for pk, *hashes in rows(models.Table, "file", "rows", "skipped"):
        yield from (Need(rows_name(sha256), f"f_{pk}") for sha256 in hashes)
    for pk, draft in rows(models.Advice, "file", "draft"):
        yield from (Need(rows_name(draft[one]), f"f_{pk}") for one in ("rows", "skipped") if draft)
    for pk, facts in rows(models.ReportVersion, "report__dataset", "facts"):
        yield from (Need(rows_name(sha256), f"t_{pk}") for sha256 in facts["lists"].values())
    for pk, *photos in rows(models.Listing, "record", "photo", "crop"):
        yield from (Need(name, f"r_{pk}") for name in photos if name)
    yield from (Need(logo, "the website") for (logo,) in rows(models.Website, "logo") if logo)


class Census:
    """What was in use at one moment. Whatever has come into use since has a live pin."""

    def __init__(self) -> None:
        self.needs = dict(needs())
        self._keys = {blob_named(name).key for name in self.needs} - {""}
        self._digests = set(models.Edition.objects.values_list("digest", flat=True))

    def uses(self, blob: Blob) -> bool:
        if blob.name in self.needs:
            return True
        if blob.kind is Kind.FIGURES:
            return blob.key in self._digests
        return blob.kind is not Kind.STRAY and blob.key in self._keys

    def is_old_archive(self, blob: Blob) -> bool:
        """Earlier releases kept an archive with no row for it."""
        return not self._keys.isdisjoint(hashes_within(blob))


def live_pins() -> QuerySet[models.Pin]:
    return models.Pin.objects.filter(until__gt=timezone.now())


def hashes_within(original: Blob) -> set[str]:
    with suppress(RefusedError, FileNotFoundError), original_on_disk(original.key) as path:
        if is_archive(path):
            return {hashlib.sha256(m.content).hexdigest() for m in members(path) if not m.refusal}
    return set()
