"""Publish: a validated version becomes its record's standing one."""

from __future__ import annotations

from tallyport.app.stages.progress import update_files
from tallyport.app.stages.versions import newer_than, published_instead, retire
from tallyport.app.store.lookups import pack_of, versions_of
from tallyport.app.store.models import File, Record, Version
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.plain import load_values
from tallyport.core.states import LIVE, Event, VersionState


def publish(*, file: File, work: Work) -> None:
    with partner_transaction(file.delivery.partner_id):
        file.refresh_from_db(fields=["document"])
        for version in versions_of(file):
            if version.state == VersionState.VALIDATED:
                publish_version(version, work=work)
            elif version.state == VersionState.PUBLISHED and _is_expired(version, work=work):
                move(version, Event.EXPIRE, work=work)
        update_files(file.document_id, work=work)


def publish_version(version: Version, *, work: Work) -> None:
    if newer := published_instead(version):
        move(version, Event.SUPERSEDE, work=work, reason=f"by {newer.ref}")
        return
    others = Version.objects.filter(record=version.record_id).exclude(pk=version.pk)
    older = list(others.filter(state__in=LIVE).exclude(newer_than(version)))
    for old in older:
        retire(old, Event.SUPERSEDE, work=work, reason=f"by {version.ref}")
    move(version, Event.EXPIRE if _is_expired(version, work=work) else Event.PUBLISH, work=work)
    Record.objects.filter(pk=version.record_id).update(published=version)
    for old in older:
        update_files(old.document_id, work=work)


def _is_expired(version: Version, *, work: Work) -> bool:
    pack = pack_of(version.document.first_file)
    return pack.is_expired(load_values(version.data, pack.schema), today=work.clock().date())
