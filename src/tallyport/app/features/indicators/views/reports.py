"""The insights editor, and a report's approved versions."""

from __future__ import annotations

from collections.abc import Collection

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tallyport.app.features.indicators.downloads import download
from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.history import published_tape
from tallyport.app.features.indicators.report import approving
from tallyport.app.features.indicators.report.bindings import bindings_of
from tallyport.app.features.indicators.report.commentary import commentaries
from tallyport.app.features.indicators.report.draft import draft_of
from tallyport.app.features.indicators.report.pdf import pdf_of
from tallyport.app.features.indicators.report.workbook import ATTACHED, workbook_of
from tallyport.app.features.indicators.sections import sections_of
from tallyport.app.features.indicators.tapes import PACK
from tallyport.app.models.text_model import has_text_model
from tallyport.app.store.frames import load_frame
from tallyport.app.store.models import Dataset, Report, ReportVersion
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.app.wording.formats import day
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.problems import RefusedError

_LANGUAGES = dict(settings.LANGUAGES)


@page(Right.SEE)
def report(request: Request, pk: int) -> HttpResponse:
    """The latest approved version; with none, the editor for those who may write."""
    dataset = _dataset(request, pk)
    tape = published_tape(dataset)
    versions = list(ReportVersion.objects.filter(report__dataset=dataset).defer("facts", "texts"))
    if not versions:
        if tape and request.access.allows(Right.REPORT):
            return _editor(request, dataset)
        return render(request, "indicators/no_report.html", {"dataset": dataset, "tape": tape})
    number = request.GET.get("version")
    version = next((one for one in versions if str(one.number) == number), versions[-1])
    frozen, now = version.facts, facts_of(tape) if tape else {}
    context = {
        "dataset": dataset,
        "tape": tape,
        "version": version,
        "versions": versions[::-1],
        "is_latest": version == versions[-1],
        "tape_changed": now.get("digest") != frozen["digest"],
        "figures_changed": now.get("stamp") != frozen["stamp"],
        "text_changed": version.report.texts != version.texts,
        "blocks": _commentary(version, _language(request)),
        "languages": [(code, name, code in version.texts) for code, name in _LANGUAGES.items()],
    }
    return render(request, "indicators/report.html", context | sections_of(frozen))


@page(Right.REPORT, "GET", "POST")
def edit(request: Request, pk: int) -> HttpResponse:
    dataset, sent = _dataset(request, pk), request.POST
    if request.method == "GET":
        return _editor(request, dataset)
    revision = sent.get("revision", "")[:9]
    try:
        saved = approving.save_text(
            dataset,
            sent.get("language", ""),
            sent.get("text", ""),
            revision=int(revision) if revision.isdecimal() else -1,
            work=request.work,
        )
        if "approve" not in sent:
            messages.success(request, _("Saved."))
            return redirect(f"/reports/{pk}/edit/?language={_language(request)}")
        approving.approve(
            dataset,
            revision=saved.revision,
            stamp=sent.get("stamp", ""),
            confirmed=sent.getlist("confirmed"),
            work=request.work,
        )
    except (RefusedError, UsageError) as refusal:
        # A redirect would lose what the person wrote.
        return _editor(request, dataset, refusal)
    messages.success(request, _("Approved. The report is ready to deliver."))
    return redirect("report", pk)


@page(Right.REPORT, "POST")
def preview(request: Request, pk: int) -> HttpResponse:
    dataset = _dataset(request, pk)
    if (tape := published_tape(dataset)) is None:
        raise Http404
    saved = Report.objects.filter(dataset=dataset).first()
    context = _preview(request, saved, facts_of(tape), request.POST.get("text", ""))
    return render(request, "indicators/preview.html", context)


@page(Right.REPORT, "POST")
def deliver(request: Request, pk: int, number: int) -> HttpResponse:
    approving.mark_delivered(_version(request, pk, number), work=request.work)
    messages.success(request, _("Marked as delivered."))
    return redirect("report", pk)


@page(Right.SEE)
def document(request: Request, pk: int, number: int, language: str, format: str) -> HttpResponse:
    version = _version(request, pk, number)
    if language not in _LANGUAGES or format not in ("pdf", "xlsx"):
        raise Http404
    facts, blocks = version.facts, _commentary(version, language)
    with translation.override(language):
        about = _("Version %(number)s, approved by %(person)s on %(date)s") % {
            "number": number,
            "person": version.approved_by,
            "date": day(version.approved_at.date()),
        }
        if format == "pdf":
            content = pdf_of(facts, about=about, commentary=blocks)
        else:
            lists = {name: load_frame(facts["lists"][name]) for name in ATTACHED}
            personal = request.access.allows(Right.SEE_PERSONAL)
            content = workbook_of(facts, lists, about=about, personal=personal, commentary=blocks)
    return download(content, f"{facts['client']} {facts['as_of']} v{number} {language}", format)


def _editor(request: Request, dataset: Dataset, refusal: Exception | None = None) -> HttpResponse:
    if (tape := published_tape(dataset)) is None:
        return render(request, "indicators/no_report.html", {"dataset": dataset})
    saved = Report.objects.filter(dataset=dataset).first()
    texts = saved.texts if saved else {}
    facts, language = facts_of(tape), _language(request, texts)
    draft = draft_of(facts, language)
    text = request.POST.get("text", texts.get(language, draft))
    with translation.override(language):
        bindings = list(bindings_of(facts).values())
    context = _preview(request, saved, facts, text[: approving.LONGEST_TEXT]) | {
        "dataset": dataset,
        "saved": saved,
        "text": text,
        "draft": draft,
        "has_model": has_text_model(dataset.partner_id),
        "theirs": texts.get(language, ""),
        "longest": approving.LONGEST_TEXT,
        "languages": _LANGUAGES,
        "bindings": bindings,
        "refusal": str(refusal or ""),
        "is_clash": isinstance(refusal, approving.EditedMeanwhileError),
    }
    return render(request, "indicators/editor.html", context, status=409 if refusal else 200)


def _preview(request: Request, saved: Report | None, facts: Json, text: str) -> Json:
    stored = saved.texts if saved else {}
    language = _language(request, stored)
    texts = approving.with_text(stored, language, text)
    written = commentaries(texts, facts)
    last = saved.versions.last() if saved else None
    return {
        "text_language": language,
        "stamp": facts["stamp"],
        "blocks": written[language].blocks if language in written else [],
        "checks": [(_LANGUAGES[code], code == language, one) for code, one in written.items()],
        "confirmed": request.POST.getlist("confirmed"),
        "last": last,
        "is_approved": last and last.texts == texts and last.facts["stamp"] == facts["stamp"],
        "is_blocked": not texts or any(one.broken for one in written.values()),
    }


def _language(request: Request, written: Collection[str] = ()) -> str:
    """The one asked for; else the person's own, unless only the other has been written."""
    asked = request.POST.get("language") or request.GET.get("language")
    own = get_language() or settings.LANGUAGE_CODE
    if asked in _LANGUAGES:
        return str(asked)
    return own if own in written else next(iter(written), own)


def _commentary(version: ReportVersion, language: str) -> list[Json]:
    """A language that nobody wrote gets the other's text: only approved words go out."""
    written: dict[str, list[Json]] = version.facts["commentary"]
    return written.get(language) or next(iter(written.values()))


def _dataset(request: Request, pk: int) -> Dataset:
    return get_visible(request, Dataset.objects.select_related("partner"), pk=pk, pack=PACK)


def _version(request: Request, pk: int, number: int) -> ReportVersion:
    versions = ReportVersion.objects.filter(report__dataset=pk)
    return get_visible(request, versions, "report__dataset__partner", number=number)
