"""A page image waits for its delivery to be read, but the models need not wait with it."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.app.models.policy import Policy
from tallyport.app.stages.documents import store_document
from tallyport.app.stages.second_reader.wanted import policy_in_force
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Consultation, File
from tallyport.app.store.transitions import Work, note, partner_transaction
from tallyport.core.draft import Draft
from tallyport.core.plain import Json, dump_draft, load_draft
from tallyport.core.states import ASKED_AHEAD
from tallyport.core.states import ConsultationState as State


def plan_ahead(page: File) -> Json:
    """The changes to a page that starts to wait. What was weighed for an older draft is void."""
    if page.consultation_id:
        own = Consultation.objects.filter(pk=page.consultation_id, state__in=ASKED_AHEAD)
        if not own.delete()[0]:
            return {}
    if policy_in_force(page.delivery.partner) is not Policy.ALWAYS:
        return {"consultation": None}
    return {"consultation": Consultation.objects.create(state=State.AHEAD, pages=[page.pk])}


def keep_answer(page: File, drafts: Sequence[Draft], *, by: str) -> None:
    """Nothing is kept if the page has been assembled or read again meanwhile."""
    stored = [dump_draft(draft, pack_of(page).schema) for draft in drafts]
    own = Consultation.objects.filter(pk=page.consultation_id or 0, state=State.AHEAD)
    own.update(state=State.READY, drafts=stored, answered_by=by)


def store_if_answered(page: File, *, work: Work) -> bool:
    """For a page that stands alone. One that was read before may have decisions to respect."""
    if page.document_id or not page.consultation_id:
        return False
    if policy_in_force(page.delivery.partner) is not Policy.ALWAYS:
        return False
    with partner_transaction(page.delivery.partner_id):
        own = Consultation.objects.filter(pk=page.consultation_id, state=State.READY)
        if (ready := own.first()) is None:
            return False
        own.update(state=State.ANSWERED, drafts=None)
        note(page, "consult", work=work, reason=ready.answered_by)
        drafts = [load_draft(draft, pack_of(page).schema) for draft in ready.drafts or []]
        store_document([page], drafts, work=work, is_second_reading=True)
    return True
