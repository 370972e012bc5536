"""The log of calls to models, and today's spending."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from tallyport.app.models import ledger
from tallyport.app.models.budget import budget, spent_on
from tallyport.app.models.cache import reply_of
from tallyport.app.models.notices import latest_version, version_notices
from tallyport.app.store.models import ModelCall
from tallyport.app.store.office_day import office_day, office_zone
from tallyport.app.store.reach import within_reach
from tallyport.core.access import Access, Right
from tallyport.core.asking import Model, ModelKind
from tallyport.core.plain import Json

_TOTALS = {
    "calls": Count("pk"),
    "failed": Count("pk", filter=~Q(outcome__in=[ModelCall.ANSWERED, ModelCall.OPEN])),
    "all_in": Sum("tokens_in"),
    "all_out": Sum("tokens_out"),
    "spent": Sum("counted"),
    "assumed": Sum("counted", filter=Q(cost=None), default=Decimal(0)),
}


@dataclass(frozen=True, slots=True)
class CallFilter:
    partner: str = ""
    subject: str = ""
    purpose: str = ""
    model: str = ""
    outcome: str = ""
    since: date | None = None
    until: date | None = None

    def narrow(self, calls: QuerySet[ModelCall]) -> QuerySet[ModelCall]:
        lookups = {
            "partner__slug": self.partner,
            "subject": self.subject,
            "purpose": self.purpose,
            "model": self.model,
            "outcome": self.outcome,
            "day__gte": self.since,
            "day__lte": self.until,
        }
        return calls.filter(**{lookup: value for lookup, value in lookups.items() if value})


def calls_for(access: Access) -> QuerySet[ModelCall]:
    """Newest first. A reply is a draft, and one of no partner may name any of them."""
    access.require(Right.REVIEW)
    calls = ModelCall.objects.select_related("partner").defer("reply").order_by("-id")
    return within_reach(access, calls)


def totals_by(calls: QuerySet[ModelCall], *fields: str) -> QuerySet[Any, Json]:
    totals: QuerySet[Any, Json] = calls.order_by().values(*fields).annotate(**_TOTALS)
    return totals


def day_rows(calls: QuerySet[ModelCall], *, most: int | None = None) -> list[Json]:
    return [
        {
            "day": day["day"].isoformat(),
            "calls": day["calls"],
            "failed": day["failed"],
            "tokens_in": int(day["all_in"]),
            "tokens_out": int(day["all_out"]),
            "spent": _dollars(day["spent"]),
            "assumed": _dollars(day["assumed"]),
        }
        for day in totals_by(calls, "day").order_by("-day")[:most]
    ]


def call_row(call: ModelCall) -> Json:
    return {
        "id": call.ref,
        "at": call.at.isoformat(),
        "partner": call.partner.slug if call.partner else None,
        "subject": call.subject,
        "purpose": call.purpose,
        "prompt_version": call.prompt_version,
        "model": call.model,
        "answered_by": call.answered_by or None,
        "outcome": call.outcome,
        "message": call.message or None,
        "tokens_in": call.tokens_in,
        "tokens_out": call.tokens_out,
        "cost": None if call.cost is None else _dollars(call.cost),
        "counted": _dollars(call.counted),
        "seconds": round(call.seconds, 3),
    }


def call_with_reply(call: ModelCall) -> Json:
    text, data = reply_of(call)
    return call_row(call) | {"reply": text, "data": data}


def model_status(now: datetime) -> Json:
    today, models = office_day(now), ledger.configured_models()
    return {
        "models": {str(kind): _model_row(models.model(kind)) for kind in ModelKind},
        "day": today.isoformat(),
        "zone": office_zone().key,
        "calls": ModelCall.objects.filter(day=today).count(),
        "spent": _dollars(spent_on(today)),
        **budget().as_shown,
        "notices": list(version_notices().values("title", "message")),
    }


def _model_row(model: Model | None) -> Json | None:
    if model is None:
        return None
    return {"name": model.name, "answered_by": latest_version(model.name)}


def _dollars(amount: Decimal) -> str:
    """SQLite adds in floating point."""
    return f"{round(amount, 8).normalize():f}"
