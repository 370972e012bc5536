"""The page on which a record is checked against its document."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from tallyport.app.actions.arrange_pages import page_images
from tallyport.app.actions.review import may_approve
from tallyport.app.reports.rows import name_of
from tallyport.app.stages.assess import assess, resembled
from tallyport.app.store.lookups import latest_versions, newest_first, pack_of
from tallyport.app.store.models import Correction, Version
from tallyport.app.web.documents import held
from tallyport.app.web.documents.checks import learning_notes
from tallyport.app.web.documents.differences import differences
from tallyport.app.web.documents.excerpts import excerpts_of
from tallyport.app.web.documents.form import fields_of
from tallyport.app.web.documents.picking import Picker
from tallyport.app.web.documents.second_reading import second_reading
from tallyport.app.web.documents.sheets import Sheet, cells_in, picture_address, sheets_of, spots
from tallyport.app.web.inputs import posted_number
from tallyport.app.web.pages import Request, get_visible, page, visible
from tallyport.core.access import Right
from tallyport.core.draft import Values
from tallyport.core.plain import load_draft, load_problem, load_values
from tallyport.core.problems import Kind, Problem
from tallyport.core.states import FINISHED, LIVE, PASSED, VersionState
from tallyport.core.verdict import Verdict

_VERSIONS = Version.objects.select_related(
    "record__partner", "record__published", "document__first_file__delivery"
)
_MOST_SIBLINGS = 40


@page(Right.REVIEW)
def record(request: Request, record_id: int) -> HttpResponse:
    version = _version_to_show(request, record_id)
    file, partner = version.document.first_file, version.record.partner
    is_held = version.state == VersionState.NEEDS_REVIEW
    # News may have come since it was held, and approving would lay that over it.
    corrections = Correction.objects.filter(version__record=version.record_id)
    verdict = assess(version) if is_held and corrections.exists() else _as_stored(version)
    sheets, excerpts = sheets_of(version.document), []
    if cells := cells_in(file):
        excerpts = excerpts_of(cells, verdict.draft, verdict.problems, has_pages=bool(sheets))
    fields = fields_of(
        verdict.draft,
        schema=pack_of(file).schema,
        problems=in_order(verdict.problems),
        sheets=sheets,
        picker=Picker(partner.country or None, request.work.clock().date()),
    )
    following = next_held(request, version)
    is_current = file.document_id == version.document_id
    is_settled = is_current and file.state in FINISHED
    context = {
        **name_of(version),
        **findings(version, verdict, sheets=sheets),
        **(second_reading(file, is_open=is_held) if is_current else {}),
        **learning_notes(request, version),
        "version": version,
        "file": file,
        "sheets": [] if excerpts else sheets,
        "excerpts": excerpts,
        "fields": [field for field in fields if not field.is_spare],
        "spare_fields": [field for field in fields if field.is_spare],
        "is_held": is_held,
        "is_published": version.state in PASSED,
        "last_event": version.events.last(),
        "may_approve": may_approve(version),
        "may_reject": version.state in LIVE,
        "may_add": is_settled,
        "may_arrange": is_settled and page_images(version).filter(pk=file.pk).exists(),
        "resembled": _resembled(version, verdict) if is_held else [],
        "siblings": _siblings(version),
        "waiting": held.count_held(request),
        "next": following and address_of(request, following.record_id),
        "next_picture": picture_address(following.document.first_file) if following else "",
        "suffix": held.filter_suffix(request),
    }
    return render(request, "documents/record.html", context)


def posted_version(request: Request, record_id: int) -> Version:
    """The one that the person had before them, whatever has become of it."""
    shown = posted_number(request, "version")
    return get_visible(request, _VERSIONS.all(), "record__partner", record=record_id, pk=shown)


def findings(version: Version, verdict: Verdict, *, sheets: Sequence[Sheet]) -> dict[str, Any]:
    """What stands above the fields, and is worked out again as they are changed."""
    schema, published = pack_of(version.document.first_file).schema, version.record.published
    before: Values = load_values(published.data, schema) if published else {}
    return {
        "problems": [
            {"problem": problem, "spots": json.dumps(spots([problem.place], sheets))}
            for problem in in_order(verdict.problems)
        ],
        "differences": differences(before, verdict.draft.values, schema) if published else [],
        "replaces": published is not None and published != version,
    }


def in_order(problems: Sequence[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.kind is Kind.DOUBT)


def next_held(request: Request, version: Version) -> Version | None:
    others = held.held_versions(request).exclude(record=version.record_id)
    ids = others.values_list("id", flat=True)
    following = ids.filter(id__gt=version.pk).first() or ids.first()
    found = Version.objects.filter(pk=following or 0)
    return found.select_related("document__first_file__reading").first()


def address_of(request: Request, record_id: int) -> str:
    return reverse("review_record", args=[record_id]) + held.filter_suffix(request)


def onward(request: Request, version: Version, *, was_held: bool) -> str:
    if not was_held:
        return address_of(request, version.record_id)
    if following := next_held(request, version):
        return address_of(request, following.record_id)
    return reverse("review_queue") + held.filter_suffix(request)


def _resembled(version: Version, verdict: Verdict) -> list[dict[str, Any]]:
    schema = pack_of(version.document.first_file).schema
    return [
        {
            "version": other,
            **name_of(other),
            "differences": differences(
                load_values(other.data, schema), verdict.draft.values, schema
            ),
        }
        for other in resembled(version.record)
    ]


def _version_to_show(request: Request, record_id: int) -> Version:
    """The newest that is held, or else the published one, or else the newest."""
    own = visible(request, Version.objects.filter(record=record_id), "record__partner")
    states = list(newest_first(own).values_list("id", "state"))
    if not states:
        raise Http404
    states.sort(key=lambda one: (one[1] != VersionState.NEEDS_REVIEW, one[1] not in PASSED))
    return _VERSIONS.get(pk=states[0][0])


def _as_stored(version: Version) -> Verdict:
    stored = {"values": version.data, "evidence": version.evidence, "proofs": version.proofs}
    schema = pack_of(version.document.first_file).schema
    problems = version.problems if version.state == VersionState.NEEDS_REVIEW else []
    draft = load_draft(version.draft | stored, schema)
    return Verdict(draft, problems=list(map(load_problem, problems)), accepted=[])


def _siblings(version: Version) -> list[dict[str, Any]]:
    """The records of its document, if there are several: those around it, of a long list."""
    versions = latest_versions().filter(
        document=version.document_id, position__gte=version.position - _MOST_SIBLINGS // 2
    )
    rows = versions.order_by("position").values("record", "state", "position")[:_MOST_SIBLINGS]
    return [dict(row) for row in rows] if len(rows) > 1 else []
