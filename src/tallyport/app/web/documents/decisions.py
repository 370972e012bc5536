"""What the record's page sends. It stays as it is unless a decision is taken, so that nothing
typed is lost."""

from __future__ import annotations

from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from tallyport.app.actions import review
from tallyport.app.actions.add_record import add_record
from tallyport.app.stages.assess import assess
from tallyport.app.stages.lessons.noting import lessons_on
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.app.web.documents.checks import is_offered, read_again_as, to_check
from tallyport.app.web.documents.entries import Entries, read_entries
from tallyport.app.web.documents.held import filter_suffix
from tallyport.app.web.documents.layouts import follow
from tallyport.app.web.documents.picking import Picker
from tallyport.app.web.documents.record import address_of, findings, onward, posted_version
from tallyport.app.web.documents.sheets import sheets_of
from tallyport.app.web.inputs import posted_number
from tallyport.app.web.pages import Request, page
from tallyport.app.wording.labels import label
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import load_values
from tallyport.core.printable import one_line
from tallyport.core.problems import Kind
from tallyport.core.states import PASSED, VersionState
from tallyport.core.verdict import Verdict

_LONGEST_PICK = 5000


@page(Right.REVIEW, "POST")
def check(request: Request, record_id: int) -> HttpResponse:
    """Changes nothing."""
    version = posted_version(request, record_id)
    return JsonResponse(_checked(version, *_tried(request, version)))


@page(Right.REVIEW, "POST")
def approve(request: Request, record_id: int) -> HttpResponse:
    version = posted_version(request, record_id)
    was_held = version.state == VersionState.NEEDS_REVIEW
    was_published = version.state in PASSED
    entries, verdict = _tried(request, version)
    refusal = {"refusal": _("Not approved yet. See what is marked in red.")}
    if entries.errors:
        return JsonResponse(_checked(version, entries, verdict) | refusal)
    # A reason typed for a conflict that has since been corrected is not a waiver.
    conflicts = {problem.code for problem in verdict.problems if problem.kind is Kind.CONFLICT}
    reasons = {code: one_line(request.POST.get(f"waive.{code}", "")).strip() for code in conflicts}
    changes, revision = entries.changes, posted_number(request, "revision")
    if newer := read_again_as(version):
        # The person approves all that they saw, whatever a lesson has made of it meanwhile.
        now = load_values(newer.data, pack_of(newer.document.first_file).schema)
        changes = {name: v for name, v in verdict.draft.values.items() if v != now.get(name)}
        was_held = not version.events.filter(state__in=PASSED).exists()
        version, revision = newer, newer.revision
    was_offered = was_published and is_offered(version)
    try:
        version = review.approve(
            version,
            changes=changes,
            waivers={code: reason for code, reason in reasons.items() if reason},
            reason="",
            revision=revision,
            work=request.work,
        )
    except review.ApprovalRefusedError:
        version = posted_version(request, record_id)
        return JsonResponse(_checked(version, *_tried(request, version)) | refusal)
    except review.ChangedMeanwhileError as change:
        told = _("%(who)s changed this while you had it open. What you typed is kept.")
        return JsonResponse({"stale": told % {"who": change.who}})
    messages.success(request, _("Saved.") if was_published else _("Approved."))
    follow(request, lessons_on(version).last())
    if was_offered:
        return JsonResponse({"go": _next_check(request)})
    return JsonResponse({"go": onward(request, version, was_held=was_held)})


@page(Right.REVIEW, "POST")
def reject(request: Request, record_id: int) -> HttpResponse:
    version = posted_version(request, record_id)
    was_held = version.state == VersionState.NEEDS_REVIEW
    reason = one_line(request.POST.get("reason", "")).strip()
    revision = posted_number(request, "revision")
    review.reject(version, reason=reason, revision=revision, work=request.work)
    messages.success(request, _("Rejected."))
    return redirect(onward(request, version, was_held=was_held))


@page(Right.REVIEW, "POST")
def add(request: Request, record_id: int) -> HttpResponse:
    version = posted_version(request, record_id)
    source = version if "split" in request.POST else None
    added = add_record(version.document.first_file, copy_of=source, work=request.work)
    return redirect(address_of(request, added.record_id))


@page(Right.REVIEW, "POST")
def pick(request: Request, record_id: int) -> HttpResponse:
    """The value, or the items, that some text on the page gives a field. Changes nothing."""
    version = posted_version(request, record_id)
    name, column = request.POST.get("field", ""), request.POST.get("column", "")
    spec = pack_of(version.document.first_file).schema.fields.get(name)
    if spec and column:
        name, spec = column, spec.fields.get(column)
    if spec is None:
        raise UsageError(_("Click a field first, then its value on the page."))
    near = None
    with suppress(ValueError):
        near = date.fromisoformat(request.POST.get("near", ""))
    picker = Picker(version.record.partner.country or None, request.work.clock().date(), near)
    text = request.POST.get("text", "")[:_LONGEST_PICK]
    as_items = spec.is_list and not column
    found = picker.items(text, name, spec) if as_items else picker.value(text, name, spec)
    if not found:
        facts = {"text": one_line(text)[:60], "field": label(name)}
        raise UsageError(_("“%(text)s” holds no value for “%(field)s”.") % facts)
    return JsonResponse({"items" if as_items else "value": found})


def _next_check(request: Request) -> str:
    if record_id := to_check(request).values_list("record", flat=True).first():
        return address_of(request, record_id)
    return reverse("review_queue") + filter_suffix(request)


def _tried(request: Request, version: Version) -> tuple[Entries, Verdict]:
    pack = pack_of(version.document.first_file)
    entries = read_entries(request.POST.get("changes", ""), pack.schema)
    meant = pack.as_meant(entries.changes, current=load_values(version.data, pack.schema))
    return entries, assess(version, trying=meant)


def _checked(version: Version, entries: Entries, verdict: Verdict) -> dict[str, Any]:
    context = findings(version, verdict, sheets=sheets_of(version.document))
    context |= {"errors": entries.errors, "is_held": version.state == VersionState.NEEDS_REVIEW}
    marks = {one["problem"].field: one["problem"].kind for one in reversed(context["problems"])}
    untouched = (assess(version) if entries.changes else verdict).draft.values
    return {
        "findings": render_to_string("documents/findings.html", context),
        "marks": marks | dict.fromkeys(entries.errors, Kind.CONFLICT),
        "following": [
            name
            for name, value in verdict.draft.values.items()
            if name not in entries.changes and value != untouched[name]
        ],
    }
