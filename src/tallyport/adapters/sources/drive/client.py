"""A Drive folder as a source. Google's own documents are exported."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager

from googleapiclient.http import MediaIoBaseDownload

from tallyport.adapters.readers.limits import MB
from tallyport.adapters.sources.copies import check_item_size, whole_copy
from tallyport.adapters.sources.drive import service
from tallyport.adapters.sources.drive.settings import DriveSettings
from tallyport.adapters.sources.drive.tree import GOOGLE, SHORTCUT, Entry, Tree
from tallyport.adapters.sources.port import Download, Item, ItemError
from tallyport.core.printable import one_line

CHUNK_BYTES = 16 * MB

_PDF = "application/pdf", ".pdf"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx"
_EXPORTS = {
    GOOGLE + "document": _PDF,
    GOOGLE + "presentation": _PDF,
    GOOGLE + "drawing": _PDF,
    GOOGLE + "spreadsheet": _XLSX,
}


@contextmanager
def connect(settings: DriveSettings, *, allowed_hosts: frozenset[str]) -> Iterator[DriveClient]:
    with service.open_drive(settings) as drive:
        yield DriveClient(drive, settings)


class DriveClient:
    is_catalogue = True

    def __init__(self, drive: service.Drive, settings: DriveSettings) -> None:
        self._drive, self._settings = drive, settings
        self._entries: dict[str, Entry] = {}

    def listing(self) -> list[Item]:
        files = filter(_has_content, Tree(self._drive, self._settings).files())
        oldest_first = sorted(files, key=lambda entry: entry.get("modifiedTime", ""))
        self._entries = {entry["id"]: entry for entry in oldest_first}
        return list(map(_item, oldest_first))

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if stamp and stamp == item.stamp:
            return
        if not self._entries:
            self.listing()
        entry = self._entries.get(item.key)
        if not entry or entry["mimeType"] == SHORTCUT:
            raise _refused(item, set())
        check_item_size(item.name, item.size)
        with whole_copy(item.name, self._chunks(item, entry)) as content:
            yield Download(item.name, content, item.stamp)

    def _chunks(self, item: Item, entry: Entry) -> Iterator[bytes]:
        if export := _EXPORTS.get(entry["mimeType"]):
            method, options = "export_media", {"mimeType": export[0]}
        else:
            method, options = "get_media", {"supportsAllDrives": "true"}
        request = self._drive.request(method, entry, fileId=item.key, **options)
        chunk, digest, is_done = io.BytesIO(), hashlib.md5(usedforsecurity=False), False
        downloader = MediaIoBaseDownload(chunk, request, chunksize=CHUNK_BYTES)
        while not is_done:
            try:
                with service.drive_errors():
                    _, is_done = downloader.next_chunk(num_retries=service.RETRIES)
            except service.NoAccessError as error:
                raise _refused(item, error.reasons) from None
            if not (is_done or chunk.tell()):
                raise service.unreachable()
            digest.update(chunk.getvalue())
            yield chunk.getvalue()
            chunk.seek(0)
            chunk.truncate()
        if entry.get("md5Checksum") not in (None, digest.hexdigest()):
            raise ItemError(
                f'The file "{item.name}" changed while it was being copied. Try again later.'
            )


def _has_content(entry: Entry) -> bool:
    """Forms, maps and sites have none."""
    kind = entry["mimeType"]
    if kind == SHORTCUT:
        kind = entry["shortcutDetails"].get("targetMimeType", "")
    return kind in _EXPORTS or not kind.startswith(GOOGLE)


def _item(entry: Entry) -> Item:
    name = one_line(entry["name"]).replace("/", "-")
    if entry["mimeType"] == SHORTCUT:
        return Item(entry["id"], name)
    stamp = entry.get("md5Checksum") or entry.get("modifiedTime", "")
    if export := _EXPORTS.get(entry["mimeType"]):
        return Item(entry["id"], name.removesuffix(export[1]) + export[1], stamp)
    return Item(entry["id"], name, stamp, int(entry["size"]) if "size" in entry else None)


def _refused(item: Item, reasons: set[str]) -> ItemError:
    if "exportSizeLimitExceeded" in reasons:
        return ItemError(
            f'The file "{item.name}" is too large for Google to export. '
            "Ask for it as a PDF or Excel file."
        )
    return ItemError(
        f'Google Drive does not hand over "{item.name}". '
        "Ask its owner to share it and to allow downloads."
    )
