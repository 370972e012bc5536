"""What a source is known to hold, brought up to date by a visit."""

from __future__ import annotations

from collections.abc import Iterable

from tallyport.app.actions.gather import Arrival
from tallyport.app.actions.visit import Visit
from tallyport.app.store.models import Source, SourceItem

_State = SourceItem.State
_BELIEVABLE_LOSS = 0.25


def note_visit(source: Source, visit: Visit) -> list[Arrival]:
    """Return the files that are new to the source."""
    known = {row.key: row for row in source.items.filter(state__in=SourceItem.THERE)}
    # A file that was only renamed is not sent again: an old issue would replace the new one.
    held_before = {sha256 for row in known.values() for sha256 in row.hashes}
    arrivals = []
    for taken in visit.taken:
        arrivals += [one for one in taken.arrivals if one.sha256 not in held_before]
        hashes = sorted({one.sha256 for one in taken.arrivals}) if visit.withdraws else []
        row = known.get(taken.key)
        if row and (not taken.arrivals or row.hashes == hashes):
            row.stamp = taken.stamp
            row.save(update_fields=["stamp"])
            continue
        if row:
            _set_state([row], _State.LEFT)
        source.items.create(key=taken.key, stamp=taken.stamp, hashes=hashes, state=_State.LISTED)
    if visit.listed is not None and visit.withdraws:
        there = [row for row in known.values() if row.state != _State.LEFT]
        is_doubted = is_much_shorter(len(visit.listed), before=len(known))
        _set_state((row for row in there if row.key in visit.listed), _State.LISTED)
        absent = (row for row in there if row.key not in visit.listed)
        _set_state(absent, _State.MISSING if is_doubted else _State.LEFT)
    return arrivals


def is_much_shorter(count: int, *, before: int) -> bool:
    return count == 0 or before - count > max(1, before * _BELIEVABLE_LOSS)


def _set_state(rows: Iterable[SourceItem], state: str) -> None:
    changed = [row for row in rows if row.state != state]
    for row in changed:
        row.state = state
    SourceItem.objects.bulk_update(changed, ["state"], batch_size=200)
