"""A tape's facts in words, for the page and the PDF alike."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from tallyport.app.features.indicators.columns import COLUMNS
from tallyport.app.features.indicators.measures import (
    AGEING,
    BRIDGE,
    HEADLINES,
    INDICATORS,
    Measure,
    is_visible,
    signed,
    written,
)
from tallyport.app.wording.formats import number
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit


def sections_of(facts: Json) -> Json:
    figures, currency = facts["figures"], facts["currency"]
    indicators = [
        figure(measure, figures, facts["previous"], currency)
        | {"meaning": measure.explained(facts["settings"])}
        | _coverage(figures["coverage"][measure.name])
        for measure in INDICATORS
    ]
    corrected = figures["corrected_balance"]
    return {
        "indicators": indicators,
        "headlines": indicators[: len(HEADLINES)],
        "gaps": [one for one in indicators if one["missing"]],
        "ageing": _amounts(AGEING, facts),
        "bridge": _amounts(BRIDGE, facts) if figures["bridge"] else [],
        "corrected": corrected and written(Decimal(corrected), Unit.MONEY, currency),
        "projects": [
            {
                "name": project["project"],
                "label": project["project"] or _("No project"),
                "values": [written(measure.of(project), measure.unit) for measure in HEADLINES],
            }
            for project in facts["projects"]
            if len(facts["projects"]) > 1
        ],
        "exclusions": facts["exclusions"],
        "waivers": [
            waiver | {"message": translate_sentence(waiver["message"])}
            for waiver in facts["waivers"]
        ],
        "warnings": list(map(translate_sentence, facts["warnings"])),
    }


def figure(measure: Measure, now: Json, before: Json | None, currency: str | None) -> Json:
    value, change, unit = measure.of(now), measure.change(now, before), measure.change_unit
    moved = change if change and is_visible(change, unit) else Decimal(0)
    news = moved * measure.better
    shown = {
        "name": measure.name,
        "label": measure.label,
        "is_known": value is not None,
        "value": written(value, measure.unit, currency),
        "short": written(value, measure.unit, currency, short=True),
        "previous": written(measure.of(before), measure.unit, currency),
        "tone": "good" if news > 0 else "bad" if news < 0 else "flat",
    }
    if not moved:
        same = "" if change is None else _("no change")
        return shown | {"change": same, "short_change": same}
    return shown | {
        "change": signed(moved, unit, currency),
        "short_change": signed(moved, unit, currency, short=True),
    }


def _coverage(coverage: Json) -> Json:
    counts = {"part": number(coverage["contracts"]), "whole": number(coverage["of"])}
    share = coverage["balance_share"]
    return {
        "coverage": _("%(part)s of %(whole)s") % counts,
        "covered_share": written(share, Unit.PERCENT),
        "missing": ", ".join(
            f"{COLUMNS[name].label} ({number(count)})"
            for name, count in coverage["missing"].items()
        ),
    }


def _amounts(measures: Iterable[Measure], facts: Json) -> list[Json]:
    return [figure(measure, facts["figures"], None, facts["currency"]) for measure in measures]
