"""Deciding on the records of documents."""

import json
from typing import Any

from ninja import Query, Router
from pydantic import Field

from tallyport.app.actions import identify, reconfirm, review
from tallyport.app.api.access import BearerToken
from tallyport.app.api.decisions import NO_REMARKS, Approval, Decision
from tallyport.app.api.records import Record, record_row, versions_in
from tallyport.app.api.shapes import Accepted, Page, Problem, Selection, answers, page_of, selected
from tallyport.app.reports.masking import Mask
from tallyport.app.reports.selection import select_version
from tallyport.app.stages.lessons.noting import lessons_on
from tallyport.app.store import models
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import Access, Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.states import VersionState
from tallyport.core.typed_input import parse_field

router = Router(tags=["Review"], auth=BearerToken(Right.REVIEW))


class RecordInReview(Record):
    revision: str
    problems: list[Problem]
    accepted: list[Accepted]
    resembles: list[int] = Field(description="Records that it may be a reissue of.")


class ApprovedRecord(RecordInReview):
    lesson: int | None = Field(description="Ask for it to see what was learnt and released.")


class RecordApproval(Approval):
    changes: dict[str, Any] = Field(
        default={}, description="Field to value, in the form of `data`."
    )


class Identification(Decision):
    same_as: int | None = Field(None, ge=1, le=10**18, description="A record; or none.")


_AS_IT_IS = RecordApproval()


@router.get("", response=answers(Page[RecordInReview]))
def list_held_records(request: Request, selection: Query[Selection]) -> Json:
    held = selected(request, versions_in(VersionState.NEEDS_REVIEW), selection, "record__")
    return page_of(held, selection, lambda version: in_review(version, request.access))


@router.get("/{int:record_id}", response=answers(RecordInReview))
def show_record_in_review(request: Request, record_id: int) -> Json:
    """Its newest held version, or else the published one, or else the newest."""
    return in_review(_as_shown(request, record_id, None)[0], request.access)


@router.post("/{int:record_id}/approve", response=answers(ApprovedRecord))
def approve_record(request: Request, record_id: int, approval: RecordApproval = _AS_IT_IS) -> Json:
    """It takes effect whole or not at all."""
    version, revision = _as_shown(request, record_id, approval.revision)
    fields = pack_of(version.document.first_file).schema.fields
    changes = {n: parse_field(n, _typed(v), fields=fields) for n, v in approval.changes.items()}
    published = review.approve(
        version,
        changes=changes,
        waivers=approval.waivers,
        reason=approval.reason,
        revision=revision,
        work=request.work,
    )
    lesson = lessons_on(published).values_list("pk", flat=True).last()
    return in_review(published, request.access) | {"lesson": lesson}


@router.post("/{int:record_id}/reject", response=answers(RecordInReview))
def reject_record(request: Request, record_id: int, decision: Decision = NO_REMARKS) -> Json:
    """Rejecting a published record takes it down."""
    version, revision = _as_shown(request, record_id, decision.revision)
    review.reject(version, reason=decision.reason, revision=revision, work=request.work)
    return in_review(version, request.access)


@router.post("/{int:record_id}/identify", response=answers(RecordInReview))
def identify_record(request: Request, record_id: int, answer: Identification) -> Json:
    """Say whether a held record is a reissue. If it is, it takes the other's id."""
    version, revision = _as_shown(request, record_id, answer.revision)
    given: Json = {"reason": answer.reason, "revision": revision, "work": request.work}
    if answer.same_as is None:
        return in_review(identify.keep_apart(version, **given), request.access)
    other = get_visible(request, models.Record.objects.all(), pk=answer.same_as)
    return in_review(identify.merge(version, into=other, **given), request.access)


@router.post("/{int:record_id}/confirm", response=answers(RecordInReview))
def confirm_record(request: Request, record_id: int, decision: Decision = NO_REMARKS) -> Json:
    """Say that a published record with no dates still holds."""
    version, revision = _as_shown(request, record_id, decision.revision)
    reconfirm.confirm(version, reason=decision.reason, revision=revision, work=request.work)
    return in_review(version, request.access)


def _as_shown(request: Request, record_id: int, shown: str | None) -> tuple[Version, int | None]:
    record = get_visible(request, models.Record.objects.all(), pk=record_id)
    if shown is None:
        return select_version(record.ref), None
    version_id, revision, *_ = map(int, shown.split("-"))
    if version := record.versions.filter(pk=version_id).first():
        return version, revision
    raise UsageError("That is no revision of this record.")


def _typed(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def in_review(version: Version, access: Access) -> Json:
    mask = Mask(pack_of(version.document.first_file).schema, access)
    return record_row(version, access) | {
        "revision": f"{version.pk}-{version.revision}",
        "problems": mask.problems(version.problems),
        "accepted": mask.problems(version.accepted),
        "resembles": version.record.resembles,
    }
