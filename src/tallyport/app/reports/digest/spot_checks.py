"""The digest's part on what passed unasked: checks that wait, and layouts under review."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.reports.digest.shapes import Line, Scope, Section
from tallyport.app.reports.lessons import probations
from tallyport.app.reports.rows import summary
from tallyport.app.store.models import Probation, Version
from tallyport.app.store.spot_checks import offered_versions
from tallyport.core.access import Right
from tallyport.core.lessons import CONFIRMATIONS


def _offered(scope: Scope) -> QuerySet[Version]:
    own = scope.own(offered_versions(), "record").defer("draft", "evidence").order_by("id")
    return own.select_related("record__partner", "document__first_file__delivery")


def _offered_lines(versions: Iterable[Version], scope: Scope) -> Iterator[Line]:
    for version in versions:
        name, path = version.document.first_file.name, f"/review/records/{version.record_id}/"
        yield Line(summary(version) or name, version.record.partner.title, name, path)


def _probation_lines(probations: Iterable[Probation], scope: Scope) -> Iterator[Line]:
    for one in probations:
        counts = {"confirmed": one.confirmed, "needed": CONFIRMATIONS}
        detail = _("%(confirmed)s of %(needed)s confirmed") % counts
        path = f"/review/partners/{one.partner_id}/"
        yield Line(_way_of_reading(one.number), one.partner.title, detail, path)


def _way_of_reading(number: int | None) -> str:
    return _("Layout %(number)s") % {"number": number} if number else _("Reading with no layout")


SPOT_CHECKS = Section(
    "spot_checks",
    gettext_lazy("Spot checks"),
    lambda n: ngettext("%(n)s spot check", "%(n)s spot checks", n) % {"n": n},
    "/review/",
    _offered,
    "record__partner",
    _offered_lines,
    Right.REVIEW,
)
UNDER_REVIEW = Section(
    "under_review",
    gettext_lazy("Layouts under review"),
    lambda n: ngettext("%(n)s layout under review", "%(n)s layouts under review", n) % {"n": n},
    "/review/partners/",
    lambda scope: probations(scope.own(Probation.objects.select_related("partner").order_by("id"))),
    "partner",
    _probation_lines,
    Right.REVIEW,
)
