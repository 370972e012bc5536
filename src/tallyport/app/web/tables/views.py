"""The page on which a spreadsheet is checked, put right and decided on."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import PurePath

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from tallyport.adapters.exports.xlsx import write_sheets
from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.app.actions import review_tables
from tallyport.app.actions.review import ChangedMeanwhileError
from tallyport.app.actions.review_tables import Changes, StillHeldError
from tallyport.app.actions.table_as_shown import (
    approve_previewed,
    as_shown,
    require_unchanged,
    revision_of,
)
from tallyport.app.reports.error_workbook import error_sheets
from tallyport.app.reports.table_trial import Trial, try_changes
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.web.documents import held
from tallyport.app.web.pages import Request, get_visible, go_to, page
from tallyport.app.web.tables.edits import (
    Edit,
    changes_of,
    dump_edits,
    load_edits,
    waivers_of,
    with_edit,
)
from tallyport.app.web.tables.proposal import as_first_shown
from tallyport.app.web.tables.workspace import Place, workspace
from tallyport.app.wording.sentences import translate_sentence
from tallyport.app.wording.workbook_language import translate_workbook
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line
from tallyport.core.problems import RefusedError
from tallyport.core.states import FINISHED, IN_PROGRESS


@page(Right.REVIEW)
def show(request: Request, file_id: int) -> HttpResponse:
    file = _spreadsheet(request, file_id)
    if file.duplicate_of_id:
        return redirect("review_table", file.duplicate_of_id)
    if file.state not in FINISHED or file.replaced_by_id:
        context = {"file": file, "is_moving": file.state in IN_PROGRESS}
        return render(request, "tables/not_open.html", context)
    # Taken first, so that a change made while the page is drawn counts as unseen.
    revision = revision_of(file)
    trial, proposed = as_first_shown(file)
    context = workspace(file, trial, proposed, Place("columns") if proposed else Place())
    context |= {"revision": revision, "suffix": held.filter_suffix(request)}
    return TemplateResponse(request, "tables/review.html", context)


@page(Right.REVIEW, "POST")
def preview(request: Request, file_id: int) -> HttpResponse:
    file, revision = _spreadsheet(request, file_id), request.POST.get("revision", "")
    with _in_own_words():
        require_unchanged(file, revision)
    edits = load_edits(request.POST.get("pending", ""))
    try:
        tried = _with_a_table(request, file, with_edit(edits, request.POST), revision)
        return _workspace(request, file, tried, revision)
    except UsageError as error:
        mistake = translate_sentence(str(error))
        return _workspace(request, file, edits, revision, mistake=mistake)


@page(Right.REVIEW, "POST")
def save(request: Request, file_id: int) -> HttpResponse:
    file, edits = _spreadsheet(request, file_id), load_edits(request.POST.get("pending", ""))
    with _in_own_words(), as_shown(file, request.POST.get("revision", ""), work=request.work):
        _require_open(file)
        if not (changes := _changes(request, file, edits)):
            raise UsageError(_("There is nothing to save."))
        review_tables.amend(file, changes, reason="", work=request.work)
        file.refresh_from_db()
        revision = revision_of(file)
    # A waiver is a part of approving, so it stays on the page until then.
    waivers = [edit for edit in edits if edit.kind == "waive"]
    return _workspace(request, file, waivers, revision, news=_("Saved, but not published."))


@page(Right.REVIEW, "POST")
def approve(request: Request, file_id: int) -> HttpResponse:
    file, edits = _spreadsheet(request, file_id), load_edits(request.POST.get("pending", ""))
    changes, waivers = _changes(request, file, edits), waivers_of(edits)
    revision = request.POST.get("revision", "")
    _require_open(file)
    try:
        with _in_own_words():
            require_unchanged(file, revision)
            seen = {fault.problem.message for fault in _try(request, file, edits, revision).faults}
            approve_previewed(
                file, changes, waivers=waivers, seen=seen, revision=revision, work=request.work
            )
    except StillHeldError:
        file.refresh_from_db()
        mistake = _("It was not published: some problems remain. Your changes were saved.")
        kept = [edit for edit in edits if edit.kind == "waive"]
        return _workspace(request, file, kept, revision_of(file), mistake=mistake)
    messages.success(request, _("%(name)s is published.") % {"name": file.name})
    return _go_to_next(request, file)


@page(Right.REVIEW, "POST")
def reject(request: Request, file_id: int) -> HttpResponse:
    file, reason = _spreadsheet(request, file_id), one_line(request.POST.get("reason", ""))
    with _in_own_words(), as_shown(file, request.POST.get("revision", ""), work=request.work):
        _require_open(file)
        review_tables.reject(file, reason=reason, work=request.work)
    messages.success(request, _("%(name)s is rejected.") % {"name": file.name})
    return _go_to_next(request, file)


@page(Right.REVIEW)
def errors(request: Request, file_id: int) -> HttpResponseBase:
    file, content = _spreadsheet(request, file_id), io.BytesIO()
    write_sheets(translate_workbook(error_sheets(file)), content)
    content.seek(0)
    name = f"{PurePath(one_line(file.name)).stem} - {_('problems')}.xlsx"
    return FileResponse(content, as_attachment=True, filename=name)


def _spreadsheet(request: Request, file_id: int) -> File:
    # The sheet is shown whole, and any of its cells may be personal.
    request.access.require(Right.SEE_PERSONAL)
    files = File.objects.select_related("delivery__partner", "reading", "table__dataset")
    file = get_visible(request, files, "delivery__partner", pk=file_id)
    is_document = file.reading and file.reading.format not in TABLE_FORMATS
    if is_document or pack_of(file).schema.reads == "documents":
        raise Http404
    return file


def _require_open(file: File) -> None:
    if file.replaced_by_id:
        raise RefusedError("not_open", _("A newer file has taken its place."))
    if file.state not in FINISHED:
        raise RefusedError("not_open", _("It is being read. Try again in a moment."))


@contextmanager
def _in_own_words() -> Iterator[None]:
    try:
        yield
    except ChangedMeanwhileError as error:
        message = (
            _("%(person)s changed this file after you opened it. Reload the page to see how.")
            if error.person
            else _("This file was checked again after you opened it. Reload the page.")
        )
        raise RefusedError(error.code, message % {"person": error.person}) from error


def _changes(request: Request, file: File, edits: list[Edit]) -> Changes:
    return changes_of(edits, pack_of(file).schema, person=request.work.actor)


@lru_cache(maxsize=2)
def _trial(file: File, pending: str, person: str, revision: tuple[str, int]) -> Trial:
    """Remembered, so that turning a page does not read a large table again."""
    return try_changes(file, changes_of(load_edits(pending), pack_of(file).schema, person=person))


def _try(request: Request, file: File, edits: list[Edit], revision: str) -> Trial:
    return _trial(file, dump_edits(edits), request.work.actor, (revision, file.revision))


def _with_a_table(request: Request, file: File, edits: list[Edit], revision: str) -> list[Edit]:
    """A table with no known header is taken only once something is said about a column."""
    if not edits or _try(request, file, edits, revision).draft:
        return edits
    if edits[-1].moves_the_table:
        least_needed = list(pack_of(file).schema.mappable)[-1]
        edits = [*edits[:-1], edits[-1].model_copy(update={"clears": least_needed})]
        if _try(request, file, edits, revision).draft:
            return edits
    raise UsageError(_("No table is found there. Choose the row that names the columns."))


def _workspace(
    request: Request, file: File, edits: list[Edit], revision: str, **notes: str
) -> HttpResponse:
    form = request.POST
    asked = form.get("go", "") + form.get("row", "")
    place = Place.parse(asked or form.get("place", ""))
    if form.get("kind") == "sheet":
        place = Place()
    context = workspace(file, _try(request, file, edits, revision), edits, place)
    context |= {"revision": revision, "lit": place.row if asked else None, **notes}
    context["suffix"] = held.filter_suffix(request)
    return TemplateResponse(request, "tables/workspace.html", context)


def _go_to_next(request: Request, done: File) -> HttpResponse:
    tables = held.held_tables(request).values_list("pk", flat=True)
    address = "/review/"
    if file_id := tables.filter(pk__gt=done.pk).first() or tables.first():
        address = f"/review/tables/{file_id}/"
    elif record_id := held.held_versions(request).values_list("record", flat=True).first():
        address = f"/review/records/{record_id}/"
    return go_to(request, address + held.filter_suffix(request))
