"""Normalize: from readings to versions of records."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from django.db.models import Q

from tallyport.adapters.readers.pool import Readers
from tallyport.app.models.policy import Policy
from tallyport.app.stages.arrangements import arrangement_of
from tallyport.app.stages.progress import FOLLOWS_VERSIONS, move_file
from tallyport.app.stages.second_reader.ahead import plan_ahead
from tallyport.app.stages.second_reader.wanted import policy_in_force, store_or_hand_over
from tallyport.app.store.blobs import draw_once, reread_once, stored_reading
from tallyport.app.store.designs import designs_of
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.store.places import gazetteer_for
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.draft import Draft
from tallyport.core.errors import TransitionError
from tallyport.core.pack import Part, Sender
from tallyport.core.plain import dump_draft
from tallyport.core.states import Event, FileState


def normalize(*, file: File, readers: Readers, work: Work) -> None:
    part = part_of(file, readers=readers)
    drafts = read_drafts([part], file=file)
    with partner_transaction(file.delivery.partner_id):
        _release_other_pages(file, work=work)
        if part.reading.is_page_image and (len(drafts) == 1 or arrangement_of(file.pk)):
            page_draft = dump_draft(drafts[0], pack_of(file).schema) if len(drafts) == 1 else None
            move_file(file, Event.AWAIT_PAGES, work=work, page_draft=page_draft, **plan_ahead(file))
        else:
            store_or_hand_over([file], drafts, work=work, page_draft=None)


def part_of(file: File, *, readers: Readers) -> Part:
    if file.reading is None:
        raise TransitionError(f"{file.ref} has not been read yet.")
    return Part(
        file.name,
        stored_reading(file.sha256, reader_version=file.reading.reader_version),
        partial(reread_once, sha256=file.sha256, readers=readers),
        partial(draw_once, sha256=file.sha256, readers=readers),
    )


def read_drafts(parts: Sequence[Part], *, file: File) -> list[Draft]:
    """This may look at the pages again, so it never runs inside a transaction."""
    # On demand: a home that only sees tables never loads the engine for documents.
    from tallyport.documents.claims.first_reading import read_before_a_model
    from tallyport.documents.learning import read_document

    pack, partner = pack_of(file), file.delivery.partner
    read = read_document if policy_in_force(partner) is Policy.NEVER else read_before_a_model
    return read(
        parts,
        pack=pack,
        sender=sender_of(file),
        gazetteer=gazetteer_for(partner.pk),
        designs=designs_of(partner.pk, pack.name),
    )


def sender_of(file: File) -> Sender:
    partner = file.delivery.partner
    return Sender(partner.slug, partner.country or None, file.events.earliest("id").at.date())


def _release_other_pages(file: File, *, work: Work) -> None:
    """A page that is read afresh may no longer belong with the pages it was joined to."""
    if file.document_id is None and file.consultation_id is None:
        return
    joined = File.objects.filter(
        Q(document=file.document_id or 0, state__in=FOLLOWS_VERSIONS)
        | Q(consultation=file.consultation_id or 0, state=FileState.AWAITING_MODEL)
    )
    for other in joined.exclude(pk=file.pk):
        move_file(other, Event.AWAIT_PAGES, work=work, reason=f"{file.ref} was normalized again")
