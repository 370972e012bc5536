"""Whether a document is shown to the models, and handing it over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tallyport.app.models import ledger
from tallyport.app.models.policy import Policy, policy_of
from tallyport.app.stages.documents import store_document
from tallyport.app.stages.progress import move_file
from tallyport.app.stages.second_reader.postponed import forget
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Consultation, File, Partner
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.asking import ModelKind
from tallyport.core.draft import Draft
from tallyport.core.plain import Json, dump_draft
from tallyport.core.states import ConsultationState, Event
from tallyport.core.verdict import needs_a_second_reader

FORBIDDEN = "This partner's files are never shown to a model. An admin can change that."


def is_model_set() -> bool:
    return any(map(ledger.configured_models().model, ModelKind))


def policy_in_force(partner: Partner) -> Policy:
    return policy_of(partner) if is_model_set() else Policy.NEVER


def store_or_hand_over(
    files: Sequence[File], drafts: Sequence[Draft], *, work: Work, **changes: Any
) -> None:
    """The rules' drafts become versions now, or wait to be weighed against a model's claims."""
    first, pack = files[0], pack_of(files[0])
    policy, asked_by = policy_in_force(first.delivery.partner), _asked_by(first)
    if policy is Policy.ALWAYS or (
        policy is Policy.WHEN_HELD and (asked_by or needs_a_second_reader(drafts, pack))
    ):
        stored = [dump_draft(draft, pack.schema) for draft in drafts]
        hand_over(files, drafts=stored, asked_by=asked_by, work=work, **changes)
    else:
        store_unconsulted(files, drafts, work=work, **changes)


def store_unconsulted(
    files: Sequence[File], drafts: Sequence[Draft], *, work: Work, **changes: Any
) -> None:
    earlier = [file.consultation_id for file in files]
    store_document(files, drafts, work=work, consultation=None, **changes)
    forget(earlier, now=work.clock())


def hand_over(
    files: Sequence[File], *, drafts: list[Json] | None, asked_by: str, work: Work, **changes: Any
) -> None:
    earlier = [file.consultation_id for file in files]
    with partner_transaction(files[0].delivery.partner_id):
        consultation = Consultation.objects.create(
            state=ConsultationState.WANTED,
            pages=[file.pk for file in files],
            drafts=drafts,
            traits=sorted({name for draft in drafts or [] for name in draft["traits"]}),
            asked_by=asked_by,
        )
        for file in files:
            move_file(file, Event.AWAIT_MODEL, work=work, consultation=consultation, **changes)
        forget(earlier, now=work.clock())


def _asked_by(file: File) -> str:
    """What a person asked for is asked again by every re-run, or its answer would be lost."""
    if file.consultation_id is None:
        return ""
    earlier = Consultation.objects.filter(pk=file.consultation_id)
    return earlier.values_list("asked_by", flat=True).first() or ""
