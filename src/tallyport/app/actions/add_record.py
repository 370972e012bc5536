"""Adding a record that the pack missed in a file, or took for part of another."""

from __future__ import annotations

from tallyport.app.stages.assess import assess, columns_for
from tallyport.app.stages.progress import update_files
from tallyport.app.stages.versions import ADDED_BY, add_version
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Record, Version
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.access import Right
from tallyport.core.draft import Draft
from tallyport.core.plain import dump_draft
from tallyport.core.problems import RefusedError
from tallyport.core.states import FINISHED, Event

_DOUBT = "A person added this record to the file. Check each value against the page."


def add_record(file: File, *, copy_of: Version | None = None, work: Work) -> Version:
    """It is held, and starts empty or with the values of the record that is being split."""
    partner_id, pack = file.delivery.partner_id, pack_of(file)
    work.access.require(Right.REVIEW, partner_id)
    empty = Draft()
    empty.doubt("added_by_hand", None, _DOUBT)
    draft = dump_draft(empty, pack.schema) | {ADDED_BY: work.actor}
    if copy_of:
        rivals = copy_of.draft["candidates"]
        draft |= {"values": copy_of.data, "evidence": copy_of.evidence, "candidates": rivals}
    with partner_transaction(partner_id):
        file.refresh_from_db()
        if file.document is None or file.state not in FINISHED:
            raise RefusedError("not_read", "A record can be added only to a file that was read.")
        last = file.document.versions.order_by("position").last()
        version = add_version(
            draft,
            record_id=Record.objects.create(partner_id=partner_id, pack=pack.name).pk,
            document=file.document,
            position=last.position + 1 if last else 0,
            work=work,
        )
        columns = columns_for(version, assess(version))
        move(version, Event.HOLD, work=work, reason="added by hand", **columns)
        update_files(file.document_id, work=work)
    return version
