"""Noting how what is published changes, in the transaction that changes it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from tallyport.app.stages.news import NEWS
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Change, Correction, Version
from tallyport.app.store.transitions import Work
from tallyport.core.changes import Cause, ChangeKind, Difference
from tallyport.core.plain import load_values
from tallyport.core.states import VersionState


def cause_of(version: Version, *, standing: Version | None) -> Cause:
    """Of a version that is no news: one from the same files can only have been read anew."""
    if standing is None:
        return Cause.FILE
    new, old = version.document, standing.document
    return Cause.CORRECTION if new.digest == old.digest or new.rank == old.rank else Cause.FILE


def note_publication(
    version: Version, *, standing: Version | None, cause: Cause, today: date, work: Work
) -> None:
    """`standing` is the record's published or expired version, as it was before this one."""
    was_up = standing is not None and standing.state == VersionState.PUBLISHED
    if version.state == VersionState.EXPIRED:
        found = [Difference(ChangeKind.EXPIRED)] if was_up else []
    elif standing and was_up:
        _note_differences(standing, version, cause=cause, today=today, work=work)
        return
    elif last := Change.objects.filter(record=version.record_id).last():
        found = [Difference(ChangeKind.RETURNED)]
        if cause is Cause.FILE and last.cause == Cause.CORRECTION:
            cause = cause_of(version, standing=last.version)
    else:
        found, cause = [Difference(ChangeKind.NEW)], Cause.FILE
    note_changes(version, found, cause=cause, work=work)


def note_changes(
    version: Version, found: Sequence[Difference], *, cause: Cause, work: Work
) -> None:
    at = work.clock()
    Change.objects.bulk_create(
        Change(
            record_id=version.record_id,
            version=version,
            kind=one.kind,
            cause=cause,
            details=one.details,
            at=at,
        )
        for one in found
    )


def _note_differences(old: Version, new: Version, *, cause: Cause, today: date, work: Work) -> None:
    pack = pack_of(new.document.first_file)
    before, after = (load_values(version.data, pack.schema) for version in (old, new))
    if before == after:
        return
    misread = after.keys() if cause is Cause.CORRECTION else _misread_in_both(old, new)
    if fields := [name for name in after if name in misread and after[name] != before[name]]:
        corrected = Difference(ChangeKind.CORRECTED, {"fields": fields})
        note_changes(new, [corrected], cause=Cause.CORRECTION, work=work)
        before = pack.derive(before | {name: after[name] for name in fields})
    if cause is not Cause.CORRECTION:
        note_changes(new, pack.differences(before, after, today=today), cause=cause, work=work)


def _misread_in_both(old: Version, new: Version) -> set[str]:
    """The fields that a person put right on a reissue which reads there as the old one did."""
    corrections = Correction.objects.filter(version=new).exclude(reason__startswith=NEWS)
    return {
        row.field
        for row in corrections
        if row.value != row.replaced and row.replaced == old.draft["values"].get(row.field)
    }
