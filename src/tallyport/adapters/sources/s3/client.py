"""Listing the objects under a prefix, and copying them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.litter import is_passed_over
from tallyport.adapters.network import shown_host
from tallyport.adapters.sources.copies import check_item_size, whole_copy
from tallyport.adapters.sources.port import Download, Item
from tallyport.adapters.sources.s3.failures import s3_errors
from tallyport.adapters.sources.s3.service import not_s3, open_s3
from tallyport.adapters.sources.s3.settings import S3Settings
from tallyport.adapters.sources.unfinished import is_unfinished
from tallyport.core.printable import one_line

MAX_OBJECTS = 50_000
PAGE_SIZE = 1000
_MAX_PAGES = 2000


@contextmanager
def connect(settings: S3Settings, *, allowed_hosts: frozenset[str]) -> Iterator[Bucket]:
    with open_s3(settings, allowed_hosts=allowed_hosts) as s3:
        yield Bucket(s3, settings)


class Bucket:
    is_catalogue = True

    def __init__(self, s3: Any, settings: S3Settings) -> None:
        self._s3, self._settings, self._url = s3, settings, s3.meta.endpoint_url

    def listing(self) -> list[Item]:
        with s3_errors(self._settings, url=self._url):
            objects = self._objects()
        folders = {folder for key in objects for folder in _folders_of(key)}
        return [
            Item(key, one_line(key.rpartition("/")[2]), _stamp(facts), facts.get("Size"))
            for key, facts in sorted(objects.items(), key=lambda one: _time(one[1]))
            # Some tools mark a folder with an empty object of its name.
            if _is_a_partners_file(key) and (facts.get("Size") != 0 or key not in folders)
        ]

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if stamp and stamp == item.stamp:
            return
        check_item_size(item.name, item.size)
        with whole_copy(item.name, self._chunks(item)) as copy:
            yield Download(item.name, copy, item.stamp)

    def _chunks(self, item: Item) -> Iterator[bytes]:
        """An object is replaced all at once, so what comes is one whole issue of it."""
        key = self._settings.prefix + item.key
        with s3_errors(self._settings, url=self._url, item=item):
            answer = self._s3.get_object(Bucket=self._settings.bucket, Key=key)
            with closing(answer["Body"]) as body:
                yield from body.iter_chunks(64 * 1024)

    def _objects(self) -> dict[str, dict[str, Any]]:
        prefix, found = self._settings.prefix, {}
        pages = self._s3.get_paginator("list_objects_v2").paginate(
            Bucket=self._settings.bucket, Prefix=prefix, PaginationConfig={"PageSize": PAGE_SIZE}
        )
        is_whole = False
        for _, page in zip(range(_MAX_PAGES), pages, strict=False):
            # Boto reads any other page as an empty bucket, and stops in silence without a token.
            is_whole = page.get("IsTruncated") is False
            for facts in page.get("Contents", ()):
                if facts.get("Key", "").startswith(prefix):
                    found[facts.get("Key", "").removeprefix(prefix)] = facts
            if len(found) > MAX_OBJECTS:
                raise RemoteError(
                    f"The bucket holds more than {MAX_OBJECTS:,} files there. Give a longer prefix."
                )
        if not is_whole:
            raise not_s3(shown_host(self._url))
        return found


def _is_a_partners_file(key: str) -> bool:
    is_marker = not key or key.endswith(("/", "_$folder$"))
    return not (is_marker or is_unfinished(key) or any(map(is_passed_over, key.split("/"))))


def _folders_of(key: str) -> Iterator[str]:
    return (key[:end] for end, character in enumerate(key) if character == "/")


def _time(facts: dict[str, Any]) -> float:
    return facts["LastModified"].timestamp() if "LastModified" in facts else 0.0


def _stamp(facts: dict[str, Any]) -> str:
    etag: str = facts.get("ETag", "").strip('"')
    return etag or (f"{facts.get('Size')}-{_time(facts)}" if _time(facts) else "")
