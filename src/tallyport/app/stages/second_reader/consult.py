"""Consult: the models read a document, and their claims are weighed against the page."""

from __future__ import annotations

from collections.abc import Sequence

import structlog

from tallyport.adapters.readers.pool import Readers
from tallyport.app.models.policy import forbids_models
from tallyport.app.stages.lost_pages import draft_alone
from tallyport.app.stages.normalize import part_of, read_drafts, sender_of
from tallyport.app.stages.second_reader.ahead import keep_answer
from tallyport.app.stages.second_reader.outcomes import Case, open_case
from tallyport.app.stages.second_reader.pause import Pause
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Consultation, File
from tallyport.app.store.outages import raise_if_blameless
from tallyport.app.store.places import gazetteer_for
from tallyport.app.store.transitions import Work
from tallyport.core.asking import ModelError, Trouble
from tallyport.core.draft import Draft
from tallyport.core.pack import Part
from tallyport.core.plain import load_draft
from tallyport.core.states import ConsultationState
from tallyport.documents.claims.second_reading import SecondReading, read_again

log = structlog.get_logger(__name__)


def consult(*, file: File, readers: Readers, pause: Pause, work: Work) -> None:
    case = open_case(file, work=work)
    if case is None:
        return
    first = case.files[0]
    parts = [part_of(page, readers=readers) for page in case.files]
    drafts = _by_the_rules(case, parts)
    if forbids_models(first.delivery.partner_id):
        first.delivery.partner.refresh_from_db()
        case.go_without(drafts or read_drafts(parts, file=first))
        return
    try:
        reading = _read_again(parts, drafts, file=first, pause=pause, work=work)
    except ModelError as error:
        case.unanswered(error, drafts)
    except Exception as error:
        raise_if_blameless(error)
        # What the rules read must reach a person all the same.
        log.exception("stage_error", stage=work.actor, subject=first.ref)
        message = f"The second reading broke with {type(error).__name__}. The log has the details."
        case.unanswered(ModelError(Trouble.MALFORMED, message), drafts)
    else:
        case.answered(reading.drafts, by=reading.by)


def look_ahead(*, file: File, readers: Readers, pause: Pause, work: Work) -> None:
    """Read a page image as a whole document while it waits, since most pictures stand alone.

    For one that is joined to another, only the cheaper model's work was in vain.
    """
    ahead = Consultation.objects.filter(pk=file.consultation_id or 0, state=ConsultationState.AHEAD)
    if not ahead.exists():
        return
    try:
        drafts = [draft_alone(file)] if file.page_draft else []
        parts = [part_of(file, readers=readers)]
        reading = _read_again(parts, drafts, file=file, pause=pause, work=work)
        if drafts:
            keep_answer(file, reading.drafts, by=reading.by)
    except Exception as error:
        raise_if_blameless(error)
        # Consulting meets the same trouble, and reports it.
        log.warning("not_asked_ahead", subject=file.ref, cause=type(error).__name__)
    ahead.delete()


def _by_the_rules(case: Case, parts: Sequence[Part]) -> list[Draft]:
    pack, stored = pack_of(case.files[0]), case.consultation.drafts
    if stored is not None:
        return [load_draft(draft, pack.schema) for draft in stored]
    return read_drafts(parts, file=case.files[0])


def _read_again(
    parts: Sequence[Part], drafts: Sequence[Draft], *, file: File, pause: Pause, work: Work
) -> SecondReading:
    pack, sender = pack_of(file), sender_of(file)
    gazetteer = gazetteer_for(file.delivery.partner_id)
    models = pause.models(file, clock=work.clock)
    try:
        return read_again(
            parts, drafts, pack=pack, sender=sender, gazetteer=gazetteer, models=models
        )
    except ModelError as error:
        # One partner's policy is no outage for the others.
        if not forbids_models(file.delivery.partner_id):
            pause.begin(error, now=work.clock())
        raise
