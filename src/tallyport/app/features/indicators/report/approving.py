"""Writing, approving and delivering a report."""

from __future__ import annotations

from collections.abc import Collection

from django.conf import settings

from tallyport.app.actions.cards import advance_cards
from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.history import published_tape
from tallyport.app.features.indicators.report.commentary import commentaries
from tallyport.app.features.indicators.report.workbook import ATTACHED
from tallyport.app.store.frames import store_frame
from tallyport.app.store.models import Dataset, Office, Partner, Report, ReportVersion
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.printable import printable
from tallyport.core.problems import RefusedError

LONGEST_TEXT = 20_000
_FIGURES_CHANGED = "The figures changed while you were writing. Check the text and approve again."


class EditedMeanwhileError(RefusedError):
    def __init__(self, report: Report) -> None:
        super().__init__("edited_meanwhile", f"{report.edited_by} changed this report meanwhile.")


def with_text(texts: dict[str, str], language: str, text: str) -> dict[str, str]:
    """An empty text removes its language."""
    if language not in dict(settings.LANGUAGES):
        raise UsageError("Reports are written in English or Portuguese.")
    text = printable(text.replace("\r\n", "\n")).strip()
    if len(text) > LONGEST_TEXT:
        raise UsageError("The text is too long for a report.")
    return {name: own for name, own in (texts | {language: text}).items() if own}


def save_text(dataset: Dataset, language: str, text: str, *, revision: int, work: Work) -> Report:
    work.access.require(Right.REPORT, dataset.partner_id)
    edit = {"edited_by": work.actor, "edited_at": work.clock()}
    with partner_transaction(dataset.partner_id):
        report, _ = Report.objects.get_or_create(dataset=dataset, defaults=edit)
        texts = with_text(report.texts, language, text)
        if report.revision != revision:
            raise EditedMeanwhileError(report)
        if texts != report.texts:
            Report.objects.filter(pk=report.pk).update(texts=texts, revision=revision + 1, **edit)
            report.refresh_from_db()
    return report


def approve(
    dataset: Dataset, *, revision: int, stamp: str, confirmed: Collection[str], work: Work
) -> ReportVersion:
    """`stamp` is that of the facts that the person saw, and `confirmed` their unmatched figures."""
    work.access.require(Right.REPORT, dataset.partner_id)
    tape = published_tape(dataset)
    if tape is None or (facts := facts_of(tape))["stamp"] != stamp:
        raise RefusedError("figures_changed", _FIGURES_CHANGED)
    slug = dataset.partner.slug
    lists = {name: store_frame(rows(tape), partner=slug) for name, rows in ATTACHED.items()}
    with partner_transaction(dataset.partner_id):
        now = Partner.objects.filter(datasets=dataset, datasets__published=tape.edition).first()
        if now is None or now.settings != tape.edition.dataset.partner.settings:
            raise RefusedError("figures_changed", _FIGURES_CHANGED)
        report = Report.objects.filter(dataset=dataset).first()
        if report is None or not report.texts:
            raise RefusedError("no_text", "Write the insights before approving.")
        if report.revision != revision:
            raise EditedMeanwhileError(report)
        written = commentaries(report.texts, facts)
        if any(commentary.broken for commentary in written.values()):
            raise RefusedError("broken", "Remove the placeholders that stand for no figure.")
        unmatched = {text for commentary in written.values() for text in commentary.unmatched}
        if unmatched - set(confirmed):
            raise RefusedError("unmatched", "Correct or confirm the figures that match nothing.")
        last = report.versions.last()
        if last and last.texts == report.texts and last.facts["stamp"] == stamp:
            raise RefusedError("approved", "Nothing has changed since the last approval.")
        also = {
            "lists": lists,
            "office": Office.objects.values_list("name", flat=True).first() or "",
            "commentary": {language: one.blocks for language, one in written.items()},
        }
        version = report.versions.create(
            number=last.number + 1 if last else 1,
            edition=tape.edition,
            texts=report.texts,
            facts=facts | also,
            confirmed=sorted(unmatched),
            approved_by=work.actor,
            approved_at=work.clock(),
        )
        advance_cards(dataset, leaving="report", work=work)
    return version


def mark_delivered(version: ReportVersion, *, work: Work) -> None:
    dataset = version.report.dataset
    work.access.require(Right.REPORT, dataset.partner_id)
    with partner_transaction(dataset.partner_id):
        if version.report.versions.filter(number__gt=version.number).exists():
            raise RefusedError("superseded", "A newer version has been approved. Deliver that one.")
        waiting = ReportVersion.objects.filter(pk=version.pk, delivered_at=None)
        if waiting.update(delivered_by=work.actor, delivered_at=work.clock()):
            advance_cards(dataset, leaving="deliver", work=work)
