"""One try at one dispatch, and what is stored before and after it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.destinations import SHOW_ARTICLES
from tallyport.adapters.destinations.port import Happening, Parcel, ParcelError
from tallyport.app.outbox.planning import sendable
from tallyport.app.outbox.shape import Shape
from tallyport.app.store.alerts import backoff
from tallyport.app.store.blobs import content_of
from tallyport.app.store.models import Copy, Dispatch, Mark


class Attempt:
    """Also the `Notes` that the client is given."""

    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._copy = dispatch.copy
        self._dispatch_row = Dispatch.objects.filter(pk=dispatch.pk)
        self._copy_row = Copy.objects.filter(pk=dispatch.copy_id)

    @property
    def known(self) -> Mapping[str, Any]:
        notes: dict[str, Any] = self._copy.notes
        return notes

    def keep(self, **facts: Any) -> None:
        self._copy.notes |= facts
        self._copy_row.update(notes=self._copy.notes)

    def begin(self, shape: Shape) -> Parcel | None:
        """None if the listing has moved on, or is no longer of the published version."""
        dispatch, copy = self._dispatch, self._copy
        listing = sendable().filter(record=copy.record_id, fingerprint=dispatch.fingerprint).first()
        if listing is None:
            return None
        happening = Happening(dispatch.happening)
        body = dispatch.body or json.dumps(
            shape.body(listing, happening, at=dispatch.made_at), separators=(",", ":")
        )
        has_photo = listing.fingerprint and listing.photo and copy.destination.kind in SHOW_ARTICLES
        photo = _photo(listing.photo) if has_photo else None
        with transaction.atomic():
            mark, _ = Mark.objects.get_or_create(record_id=copy.record_id)
            self._dispatch_row.update(body=body)
            # A request with no answer may have arrived all the same.
            self._copy_row.update(received=Copy.UNKNOWN)
            if happening is Happening.REMOVED:
                self._copy_row.update(shown_at=None)
        insists = copy.insisted_at is not None
        return Parcel(f"msg_{dispatch.key.hex}", mark.key.hex, happening, body, photo, insists)

    def succeeded(self, *, now: datetime) -> None:
        fingerprint = self._dispatch.fingerprint
        with transaction.atomic():
            self._end(Dispatch.State.SENT, now=now, body="", message="")
            shown_at = (self._copy.shown_at or now) if fingerprint else None
            self._copy_row.update(received=fingerprint, shown_at=shown_at)
            self._copy_row.filter(insisted_at=self._copy.insisted_at).update(insisted_at=None)

    def met_removal(self, error: RemoteError, *, now: datetime) -> None:
        self._end(Dispatch.State.REMOVED_THERE, now=now, body="", message=str(error))

    def failed(self, error: RemoteError, *, now: datetime) -> None:
        """If the whole destination is at fault, it is the destination that waits."""
        wait = backoff(self._dispatch.attempts + 1, asked=error.retry_after)
        due_at = now + wait if isinstance(error, ParcelError) else now
        self._end(Dispatch.State.FAILED, now=now, message=str(error), due_at=due_at)

    def _end(self, state: str, *, now: datetime, **changes: Any) -> None:
        attempts = self._dispatch.attempts + 1
        self._dispatch_row.update(state=state, attempts=attempts, changed_at=now, **changes)


def _photo(name: str) -> bytes:
    try:
        return content_of(name)
    except OSError:
        raise ParcelError(
            "The photo is missing from the data folder. Choose the photo again."
        ) from None
