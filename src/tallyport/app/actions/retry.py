"""Sending a file that failed, or was refused, down the line again."""

from __future__ import annotations

from tallyport.adapters.readers.archive import is_archive
from tallyport.app.stages.progress import move_file
from tallyport.app.store.blobs import original_on_disk
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right
from tallyport.core.problems import RefusedError
from tallyport.core.states import STOPPED, Event


def retry(file: File, *, work: Work) -> None:
    work.access.require(Right.UPLOAD, file.delivery.partner_id)
    if file.state not in STOPPED:
        raise RefusedError(
            "not_stopped", f"{file.ref} is {file.state}; only a failed or refused file is retried."
        )
    if not file.sha256 or _is_archive(file.sha256):
        raise RefusedError(
            "nothing_to_read",
            f"{file.ref} could not be opened or unpacked, so there is nothing to read. "
            "Send the file again.",
        )
    move_file(file, Event.RETRY, work=work, problem=None)


def _is_archive(sha256: str) -> bool:
    with original_on_disk(sha256) as path:
        return is_archive(path)
