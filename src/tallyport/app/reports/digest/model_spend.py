"""The section on what models have cost."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import urlencode

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.reports.digest.shapes import Expense, Line, Scope, Spending
from tallyport.app.reports.model_calls import totals_by
from tallyport.app.store.models import Delivery, ModelCall
from tallyport.app.wording.formats import dollars
from tallyport.core.access import Right


def _expenses(scope: Scope) -> Iterator[Expense]:
    calls, team = scope.fresh(ModelCall.objects.all()), scope.team
    if team.partner_ids is not None:
        calls = calls.filter(partner__in=team.partner_ids)
    if team.packs is not None:
        senders = Delivery.objects.filter(pack__in=team.packs).values("partner")
        calls = calls.filter(Q(partner=None) | Q(partner__in=senders))
    totals = totals_by(calls, "partner", "partner__slug", "partner__name")
    for total in totals.order_by("-spent", "partner"):
        slug, count, failed = total["partner__slug"], total["calls"], total["failed"]
        facts = [
            ("≈ " if total["assumed"] else "") + dollars(total["spent"]),
            ngettext("%(n)s call", "%(n)s calls", count) % {"n": count},
        ]
        if failed:
            facts.append(ngettext("%(n)s failure", "%(n)s failures", failed) % {"n": failed})
        title = total["partner__name"] or slug or _("Of no partner")
        path = MODEL_SPEND.path + (f"?{urlencode({'partner': slug})}" if slug else "")
        yield Expense(total["partner"], total["spent"], Line(title, "", ", ".join(facts), path))


MODEL_SPEND = Spending(
    "model_spend",
    gettext_lazy("Spending on models"),
    lambda amount: _("%(amount)s on models") % {"amount": dollars(amount)},
    "/model-calls/",
    _expenses,
    Right.REVIEW,
)
