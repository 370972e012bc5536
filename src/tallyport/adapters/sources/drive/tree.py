"""Every file under a Drive folder, through subfolders and shortcuts."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.litter import is_passed_over
from tallyport.adapters.sources.drive.service import Drive, NoAccessError, unreachable
from tallyport.adapters.sources.drive.settings import DriveSettings
from tallyport.core.printable import one_line

MAX_ENTRIES = 50_000
MAX_REQUESTS = 5000

GOOGLE = "application/vnd.google-apps."
FOLDER, SHORTCUT = GOOGLE + "folder", GOOGLE + "shortcut"
_FIELDS = (
    "id,name,mimeType,size,md5Checksum,modifiedTime,trashed,resourceKey,shortcutDetails,"
    "capabilities/canListChildren"
)

Entry = dict[str, Any]


class Tree:
    def __init__(self, drive: Drive, settings: DriveSettings) -> None:
        self._drive, self._settings = drive, settings
        self._requests = 0

    def files(self) -> list[Entry]:
        """A shortcut whose target is out of reach stays a shortcut, under the target's id."""
        root = self._root()
        found, waiting = {root["id"]: root}, deque([root])
        while waiting:
            for child in self._children(waiting.popleft()):
                entry = self._target(child) if child["mimeType"] == SHORTCUT else child
                if entry["id"] in found or entry.get("trashed"):
                    continue
                found[entry["id"]] = entry
                if entry["mimeType"] == FOLDER:
                    waiting.append(entry)
                if len(found) > MAX_ENTRIES:
                    raise _too_large()
        return [entry for entry in found.values() if entry["mimeType"] != FOLDER]

    def _root(self) -> Entry:
        # Asked for first, because the list of a folder that is not shared is merely empty.
        settings = self._settings
        try:
            root = self._get({"id": settings.folder_id(), "resourceKey": settings.resource_key()})
        except NoAccessError:
            raise self._not_shared() from None
        root = self._target(root) if root["mimeType"] == SHORTCUT else root
        if root["mimeType"] != FOLDER:
            raise RemoteError("This is not the link of a Drive folder. Copy it from Drive again.")
        if root.get("trashed"):
            raise RemoteError("The Drive folder is in the bin. Ask its owner to restore it.")
        return root

    def _children(self, folder: Entry) -> Iterator[Entry]:
        if not folder.get("capabilities", {}).get("canListChildren", True):
            raise _closed(folder)
        parameters = {
            "q": f"'{folder['id']}' in parents and trashed = false",
            "fields": f"nextPageToken,incompleteSearch,files({_FIELDS})",
            "includeItemsFromAllDrives": True,
            "pageSize": 1000,
        }
        while True:
            try:
                page = self._call("list", folder, **parameters)
            except NoAccessError:
                raise _closed(folder) from None
            if page.get("incompleteSearch") or "files" not in page:
                raise RemoteError("Google Drive listed only part of the folder. Try again later.")
            yield from (entry for entry in page["files"] if not is_passed_over(entry["name"]))
            if not page.get("nextPageToken"):
                return
            parameters["pageToken"] = page["nextPageToken"]

    def _target(self, shortcut: Entry) -> Entry:
        details = shortcut["shortcutDetails"]
        target = {"id": details["targetId"], "resourceKey": details.get("targetResourceKey")}
        try:
            return self._get(target)
        except NoAccessError:
            if details.get("targetMimeType") == FOLDER:
                raise _closed(shortcut) from None
            return shortcut | target

    def _get(self, entry: Entry) -> Entry:
        found = self._call("get", entry, fileId=entry["id"], fields=_FIELDS)
        if "mimeType" not in found:
            raise unreachable()
        return entry | found

    def _call(self, method: str, about: Entry, **parameters: Any) -> Entry:
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            raise _too_large()
        return self._drive.call(method, about, **parameters)

    def _not_shared(self) -> RemoteError:
        if self._settings.service_account_key.get_secret_value():
            email = one_line(self._settings.account()["client_email"])
            return RemoteError(f'The Drive folder was not found. Have it shared with "{email}".')
        return RemoteError(
            "The Drive folder was not found. Have it opened to anyone with the link, "
            "or use a service account."
        )


def _closed(folder: Entry) -> RemoteError:
    return RemoteError(
        f'The Drive folder "{one_line(folder["name"])}" cannot be opened. '
        "Have it shared too, or removed."
    )


def _too_large() -> RemoteError:
    return RemoteError(
        f"The Drive folder holds more than {MAX_ENTRIES:,} files, or {MAX_REQUESTS:,} subfolders "
        "and shortcuts. Choose a smaller one."
    )
