"""Files sent over the network."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import IO

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions.gather import gather_stream
from tallyport.app.actions.receive import Receipt, receive
from tallyport.app.stages.identity import SENT_BY
from tallyport.app.store.models import Delivery, Partner
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.core.states import DeliveryState

Upload = tuple[str, IO[bytes]]


def upload(
    files: Iterable[Upload],
    *,
    partner: Partner,
    pack: PackSource,
    as_of: date | None = None,
    card: Delivery | None = None,
    is_awaited: bool = True,
    work: Work,
) -> list[Receipt]:
    """Store them for the worker, on `card` if one is given. What is awaited goes first."""
    work.access.require(Right.UPLOAD, partner.pk)
    load_pack(pack)
    if card and card.state == DeliveryState.CANCELLED:
        raise RefusedError("cancelled", "This card is cancelled, and takes no files.")
    origin = SENT_BY + work.actor
    arrivals = []
    for name, stream in files:
        arrivals += gather_stream(stream, name, origin=origin, partner=partner.slug)
    if not arrivals:
        raise UsageError("Choose at least one file.")
    return receive(
        arrivals,
        partner=partner.slug,
        country=None,
        pack=pack,
        as_of=as_of,
        card=card,
        is_awaited=is_awaited,
        work=work,
    )
