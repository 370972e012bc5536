"""A tape's charts, as the browser and the PDF both draw them."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from babel.dates import format_date
from django.utils.translation import gettext as _

from tallyport.app.features.indicators.measures import AGEING, BRIDGE, MEASURES
from tallyport.app.wording.formats import current_locale
from tallyport.core.plain import Json

_BRAND, _GAIN, _LOSS = "#0f6b66", "#2257a5", "#e0a526"
_LATER = ["#e8c468", "#e0a526", "#d9792b", "#c64a26", "#8f1d17"]


def charts_of(facts: Json) -> Json:
    """A trend needs two tapes, and so does the bridge."""
    charts = {"ageing": _ageing(facts["figures"])}
    if facts["previous"]:
        charts["balance"] = _trend(facts["trend"], "outstanding_balance") | {"type": "bar"}
        charts["quality"] = _trend(facts["trend"], "npl90") | {"unit": "percent"}
        charts["bridge"] = _bridge(facts["figures"])
    return charts


def _trend(trend: list[Json], name: str) -> Json:
    days = [date.fromisoformat(point["as_of"]) for point in trend]
    is_monthly = len({(day.year, day.month) for day in days}) == len(days)
    pattern, measure = "MMM y" if is_monthly else "d MMM y", MEASURES[name]
    return {
        "type": "line",
        "labels": [format_date(day, pattern, locale=current_locale()) for day in days],
        "series": [{"label": measure.label, "values": [_drawn(measure.of(p)) for p in trend]}],
    }


def _ageing(figures: Json) -> Json:
    """Without what is not yet due, which would dwarf the rest."""
    values = [_drawn(band.of(figures)) for band in AGEING[1:]]
    series = {"label": MEASURES["overdue_amount"].label, "values": values, "colours": _LATER}
    return {"type": "bar", "labels": [band.label for band in AGEING[1:]], "series": [series]}


def _bridge(figures: Json) -> Json:
    """From the opening balance as zero: beside the whole balance a month's steps would vanish."""
    labels, values, colours, level = [], [], [], Decimal(0)
    for step in BRIDGE[1:-1]:
        if (amount := step.of(figures)) is not None:
            labels.append(step.label)
            values.append([float(level), float(level + amount)])
            colours.append(_GAIN if amount > 0 else _LOSS)
            level += amount
    series = {
        "label": MEASURES["outstanding_balance"].label,
        "values": [*values, [0, float(level)]],
        "colours": [*colours, _BRAND],
    }
    labels.append(_("Net change"))
    return {"type": "bar", "across": True, "labels": labels, "series": [series]}


def _drawn(value: Decimal | None) -> float | None:
    return None if value is None else float(value)
