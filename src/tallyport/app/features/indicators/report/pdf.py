"""An approved report as a PDF, in the active language."""

from __future__ import annotations

import json
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from django.utils.translation import gettext as _

from tallyport.app.features.indicators.charts import charts_of
from tallyport.app.features.indicators.measures import HEADLINES, signed, written
from tallyport.app.features.indicators.sections import sections_of
from tallyport.app.wording.formats import current_locale, day
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit

_HERE = Path(__file__).parent
_MOST_POINTS = 7


def pdf_of(facts: Json, *, about: str, commentary: Sequence[Json]) -> bytes:
    """All text reaches the template as JSON strings, which Typst never reads as markup."""
    import typst  # On demand: a server that makes no report need not hold it in memory.

    titles = {
        "balance": _("Outstanding balance"),
        "quality": _("Non-performing share"),
        "ageing": _("Overdue amount by days late"),
        "bridge": _("What changed the balance"),
    }
    charts, before = charts_of(facts), facts["previous"]
    data = sections_of(facts) | {
        "language": current_locale().language,
        "client": facts["client"],
        "office": facts["office"],
        "date": day(facts["as_of"]),
        "previous_date": before and day(before["as_of"]),
        "currency": facts["currency"],
        "about": about,
        "commentary": list(commentary),
        "project_heads": [_("Project"), *(measure.label for measure in HEADLINES)],
        "charts": [_chart(charts[name], title) for name, title in titles.items() if name in charts],
        "words": _words(),
    }
    return typst.compile(
        _HERE / "report.typ",
        font_paths=[_HERE / "fonts"],
        ignore_system_fonts=True,
        sys_inputs={"report": json.dumps(data)},
    )


def _chart(chart: Json, title: str) -> Json:
    series = chart["series"][0]
    unit = Unit.PERCENT if chart.get("unit") else Unit.MONEY
    colours = series.get("colours") or ["#0f6b66"] * len(chart["labels"])
    marks = []
    for label, value, colour in zip(chart["labels"], series["values"], colours, strict=True):
        if value is not None:
            is_step = isinstance(value, list)
            start, end = value if is_step else (0, value)
            text = (signed if is_step else written)(Decimal(str(end - start)), unit, short=True)
            marks.append({"label": label, "from": start, "to": end, "colour": colour, "text": text})
    return {"title": title, "type": chart["type"], "marks": marks[-_MOST_POINTS:]}


def _words() -> Json:
    return {
        "title": _("Receivables report"),
        "as_of": _("As of"),
        "changes": _("Changes since"),
        "indicators": _("Indicators"),
        "change": _("Difference"),
        "counted": _("Contracts counted"),
        "ageing": _("Ageing"),
        "bridge": _("Balance bridge"),
        "projects": _("By project"),
        "missing": _("Missing inputs"),
        "missing_note": _("A contract that lacks an input is left out. Nothing is estimated."),
        "decisions": _("Exclusions and waivers"),
        "no_decisions": _("No contract was excluded and no check was waived."),
        "excluded": _("Excluded contract"),
        "waived": _("Waived check"),
        "corrected": _("The client's own indexed balance"),
        "rounding": _("Differences are worked out before rounding."),
        "basis": _(
            "Amounts are at face value, without indexation, interest or fines, "
            "so they are lower than the developer's corrected balance."
        ),
    }
