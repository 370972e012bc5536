"""The sections that every pack has: failures, what is held, and cards that slip."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from babel.dates import format_datetime
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.actions.clocks import with_standing
from tallyport.app.reports.board import standing_of, with_fronts
from tallyport.app.reports.digest.shapes import Line, Scope, Section
from tallyport.app.reports.rows import newest_held, summary
from tallyport.app.store.models import Alert, Delivery, Edition, File, LoggedEvent, Source, Version
from tallyport.app.wording.formats import current_locale
from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.access import Right
from tallyport.core.deadlines import Standing
from tallyport.core.plain import Json
from tallyport.core.states import STOPPED, FileState, VersionState


def _alerts(scope: Scope) -> QuerySet[Alert]:
    sources = Source.objects.only("pk")
    foreign = [source.ref for source in sources.exclude(pk__in=scope.own(sources))]
    alerts = Alert.objects.filter(cleared_at=None).exclude(about__in=foreign)
    if scope.team.partner_ids is not None:
        alerts = alerts.filter(Q(partner=None) | Q(partner__in=scope.team.partner_ids))
    return alerts


def _alert_lines(alerts: Iterable[Alert], scope: Scope) -> Iterator[Line]:
    for alert in alerts:
        title, message = translate_sentence(alert.title), translate_sentence(alert.message)
        yield Line(title, "", message, ALERTS.path, _("Alert"), "bad")


def _stopped(scope: Scope) -> QuerySet[File]:
    """Told once: a refused file stays refused for ever."""
    stops = scope.fresh(LoggedEvent.objects.filter(state__in=STOPPED)).values("file")
    files = File.objects.filter(state__in=STOPPED, pk__in=stops).order_by("id")
    return scope.own(files, "delivery").select_related("delivery__partner")


def _stopped_lines(files: Iterable[File], scope: Scope) -> Iterator[Line]:
    for file in files:
        partner, path = file.delivery.partner.title, f"/cards/{file.delivery_id}/"
        why = _first([file.problem] if file.problem else [])
        yield Line(file.name, partner, why, path, label(file.state), "bad")


def _held_records(scope: Scope) -> QuerySet[Version]:
    own = scope.own(newest_held(), "record").defer("draft", "evidence")
    return own.select_related("record__partner", "document__first_file__delivery").order_by("id")


def _held_record_lines(versions: Iterable[Version], scope: Scope) -> Iterator[Line]:
    for version in versions:
        title = summary(version) or version.document.first_file.name
        path = f"/review/records/{version.record_id}/"
        yield Line(title, version.record.partner.title, _first(version.problems), path)


def _held_tables(scope: Scope) -> QuerySet[File]:
    held = File.objects.filter(state=FileState.NEEDS_REVIEW, table__isnull=False).order_by("id")
    return scope.own(held, "delivery").select_related("delivery__partner")


def _held_table_lines(files: Iterable[File], scope: Scope) -> Iterator[Line]:
    """Only the kind of problem: its message may quote a buyer's name or tax id."""
    held = Edition.objects.filter(state=VersionState.NEEDS_REVIEW)
    for file in files:
        found = held.filter(dataset__tables=file.table_id).values_list("problems", flat=True)
        kinds = dict.fromkeys(label(problem["code"]) for problem in found.last() or [])
        path = f"/review/tables/{file.pk}/"
        yield Line(file.name, file.delivery.partner.title, "; ".join(list(kinds)[:3]), path)


def _first(problems: list[Json]) -> str:
    return translate_sentence(problems[0]["message"]) if problems else ""


def _slipping(scope: Scope) -> QuerySet[Delivery]:
    slips = with_standing(Standing.LATE, scope.now) | with_standing(Standing.AT_RISK, scope.now)
    return with_fronts(scope.own(Delivery.objects.filter(slips))).order_by("due_at", "id")


def _card_lines(cards: Iterable[Delivery], scope: Scope) -> Iterator[Line]:
    for card in cards:
        standing = standing_of(card, scope.now)
        due = format_datetime(
            timezone.localtime(card.due_at), "d MMM, HH:mm", locale=current_locale()
        )
        facts = [label(card.phase or card.state), _("due %(when)s") % {"when": due}]
        yield Line(
            card.title or card.partner.title,
            card.partner.title if card.title else label(card.pack),
            ", ".join([*facts, card.owner.name] if card.owner else facts),
            f"/cards/{card.pk}/",
            label(standing),
            "bad" if standing == Standing.LATE else "warn",
        )


ALERTS = Section(
    "alerts",
    gettext_lazy("Not working"),
    lambda n: ngettext("%(n)s alert", "%(n)s alerts", n) % {"n": n},
    "/notices/",
    _alerts,
    "partner",
    _alert_lines,
)
STOPPED_FILES = Section(
    "stopped",
    gettext_lazy("Files that could not be read"),
    lambda n: ngettext("%(n)s unread file", "%(n)s unread files", n) % {"n": n},
    "/cards/",
    _stopped,
    "delivery__partner",
    _stopped_lines,
)
HELD_RECORDS = Section(
    "held_records",
    gettext_lazy("Records waiting for review"),
    lambda n: ngettext("%(n)s record to review", "%(n)s records to review", n) % {"n": n},
    "/review/",
    _held_records,
    "record__partner",
    _held_record_lines,
    Right.REVIEW,
)
HELD_TABLES = Section(
    "held_tables",
    gettext_lazy("Spreadsheets waiting for review"),
    lambda n: ngettext("%(n)s spreadsheet to review", "%(n)s spreadsheets to review", n) % {"n": n},
    "/review/",
    _held_tables,
    "delivery__partner",
    _held_table_lines,
    Right.REVIEW,
)
CARDS = Section(
    "cards",
    gettext_lazy("Cards at risk or late"),
    lambda n: ngettext("%(n)s card at risk or late", "%(n)s cards at risk or late", n) % {"n": n},
    "/cards/",
    _slipping,
    "partner",
    _card_lines,
)
