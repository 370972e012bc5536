"""Publish: a validated version becomes its record's standing one."""

from __future__ import annotations

from tallyport.app.stages.changes import cause_of, note_changes, note_publication
from tallyport.app.stages.progress import update_files
from tallyport.app.stages.versions import NO_TERM, newer_than, published_instead, retire
from tallyport.app.store.confirming import confirmation_period
from tallyport.app.store.lookups import pack_of, versions_of
from tallyport.app.store.models import File, Record, Version
from tallyport.app.store.office_day import office_day
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.changes import Cause, ChangeKind, Difference
from tallyport.core.plain import Json, load_values
from tallyport.core.states import LIVE, PASSED, Event, VersionState


def publish(*, file: File, work: Work) -> None:
    with partner_transaction(file.delivery.partner_id):
        file.refresh_from_db(fields=["document"])
        pack, today = pack_of(file), office_day(work.clock())
        for version in versions_of(file):
            if version.state == VersionState.VALIDATED:
                publish_version(version, work=work)
            elif version.state == VersionState.PUBLISHED and pack.is_expired(
                load_values(version.data, pack.schema), today=today
            ):
                expire(version, work=work)
        update_files(file.document_id, work=work)


def publish_version(version: Version, *, is_news: bool = False, work: Work) -> None:
    if newer := published_instead(version):
        move(version, Event.SUPERSEDE, work=work, reason=f"by {newer.ref}")
        return
    others = Version.objects.filter(record=version.record_id).exclude(pk=version.pk)
    older = list(others.filter(state__in=LIVE).exclude(newer_than(version)))
    # Loaded apart from those, so that it keeps the state that it has now.
    standing = others.filter(state__in=PASSED).select_related("record").first() if older else None
    cause = Cause.NEWS if is_news else cause_of(version, standing=standing)
    for old in older:
        retire(old, Event.SUPERSEDE, work=work, reason=f"by {version.ref}")
    pack, today = pack_of(version.document.first_file), office_day(work.clock())
    is_past = pack.is_expired(load_values(version.data, pack.schema), today=today)
    move(version, Event.EXPIRE if is_past else Event.PUBLISH, work=work)
    term = NO_TERM if is_past else _term(version, standing=standing, cause=cause, work=work)
    Record.objects.filter(pk=version.record_id).update(published=version, keyed_under=0, **term)
    note_publication(version, standing=standing, cause=cause, today=today, work=work)
    for old in older:
        update_files(old.document_id, work=work)


def expire(version: Version, *, work: Work) -> None:
    move(version, Event.EXPIRE, work=work)
    Record.objects.filter(pk=version.record_id).update(**NO_TERM)
    note_changes(version, [Difference(ChangeKind.EXPIRED)], cause=Cause.TIME, work=work)


def _term(version: Version, *, standing: Version | None, cause: Cause, work: Work) -> Json:
    """When it expires, or else when a person is to be asked whether it still holds."""
    file = version.document.first_file
    pack = pack_of(file)
    if last_day := pack.last_day(load_values(version.data, pack.schema)):
        return NO_TERM | {"last_day": last_day}
    # Putting a misreading right says nothing of whether the offer stands.
    earlier = standing.record.confirmed_at if standing and cause is Cause.CORRECTION else None
    confirmed_at = earlier or work.clock()
    period = confirmation_period(file.delivery.partner, pack)
    confirm_by = confirmed_at + period if period else None
    return NO_TERM | {"confirmed_at": confirmed_at, "confirm_by": confirm_by}
