"""A tape's facts as an Excel workbook with typed cells, in the active language."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

import polars as pl
from django.utils.translation import gettext as _
from xlsxwriter import Workbook

from tallyport.app.features.indicators.listings import LISTS, Listing, ready_for_transfer
from tallyport.app.features.indicators.measures import AGEING, BRIDGE, INDICATORS
from tallyport.app.features.indicators.sections import sections_of
from tallyport.app.features.indicators.tapes import Tape
from tallyport.app.wording.formats import day
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit

ATTACHED: dict[str, Callable[[Tape], pl.DataFrame]] = {
    "to-collect": lambda tape: tape.analysis.to_collect(),
    "ready": ready_for_transfer,
}
Cell = tuple[Any, str]
"""A value and the name of its format."""

_FORMATS: dict[str, dict[str, Any]] = {
    Unit.MONEY: {"num_format": "#,##0.00"},
    Unit.COUNT: {"num_format": "#,##0"},
    Unit.YEARS: {"num_format": "0.00"},
    Unit.PERCENT: {"num_format": "0.00%"},
    "date": {"num_format": "yyyy-mm-dd"},
    "text": {},
    "paragraph": {"text_wrap": True},
    "heading": {"bold": True, "font_color": "#0f6b66"},
    "title": {"bold": True, "font_size": 14},
    "head": {"bold": True, "font_color": "#ffffff", "bg_color": "#0f6b66", "text_wrap": True},
}
_FIRST_ROW = 3


class _Book:
    def __init__(self, book: Any, subtitle: str) -> None:
        self._book, self._subtitle = book, subtitle
        self._formats = {k: book.add_format(f | {"valign": "top"}) for k, f in _FORMATS.items()}

    def add(
        self, title: str, heads: Sequence[str], rows: Iterable[Sequence[Cell]], *widths: int
    ) -> None:
        sheet = self._book.add_worksheet(title[:31])
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_column(0, max(len(heads), 1), 19)
        for position, width in enumerate(widths):
            sheet.set_column(position, position, width)
        sheet.write_string(0, 0, title, self._formats["title"])
        sheet.write_string(1, 0, self._subtitle)
        if heads:
            sheet.freeze_panes(_FIRST_ROW + 1, 1)
            rows = [[(head, "head") for head in heads], *rows]
        for number, row in enumerate(rows, _FIRST_ROW):
            for position, (value, kind) in enumerate(row):
                # The general method would turn some text into formulas and links.
                write = sheet.write_string if isinstance(value, str) else sheet.write
                write(number, position, value, self._formats[kind])


def workbook_of(
    facts: Json,
    lists: Mapping[str, pl.DataFrame],
    *,
    about: str,
    personal: bool,
    commentary: Sequence[Json] = (),
) -> bytes:
    content, sections = io.BytesIO(), sections_of(facts)
    subtitle = (facts["client"], day(facts["as_of"]), facts["currency"], about)
    with Workbook(content, {"in_memory": True}) as workbook:
        book = _Book(workbook, " · ".join(filter(None, subtitle)))
        _add_figures(book, facts, sections)
        if commentary:
            book.add(_("Insights"), [], ([_block(block)] for block in commentary), 110)
        for name, rows in lists.items():
            listing = Listing(rows)
            columns = listing.columns
            kinds = [column.kind for column in columns.values()]
            shown = listing.shown(personal=personal).select(*columns).iter_rows()
            cells = (list(zip(row, kinds, strict=True)) for row in shown)
            book.add(_(LISTS[name][0]), [column.label for column in columns.values()], cells, 28)
        notes = [(_("Excluded contract"), one["contract"], one) for one in sections["exclusions"]]
        notes += [(_("Waived check"), one["message"], one) for one in sections["waivers"]]
        if notes:
            texts = ((kind, what, one["reason"], one["person"]) for kind, what, one in notes)
            heads = ["", _("Details"), _("Reason"), _("Decided by")]
            cells = ([(text, "paragraph") for text in row] for row in texts)
            book.add(_("Exclusions and waivers"), heads, cells, 20, 70, 40)
    return content.getvalue()


def _add_figures(book: _Book, facts: Json, sections: Json) -> None:
    now, before = facts["figures"], facts["previous"]
    heads = [_("Indicator"), day(facts["as_of"]), _("Previous tape"), _("Difference")]
    heads += [_("Contracts counted"), _("Missing inputs"), _("Meaning")]
    rows = [
        [
            (m.label, "text"),
            *((value, m.unit) for value in (m.of(now), m.of(before), m.change(now, before))),
            *((said[name], "paragraph") for name in ("coverage", "missing", "meaning")),
        ]
        for m, said in zip(INDICATORS, sections["indicators"], strict=True)
    ]
    book.add(_("Indicators"), heads, rows, 30, 19, 19, 19, 19, 30, 80)
    for title, measures in ((_("Ageing"), AGEING), (_("Balance bridge"), BRIDGE)):
        if measures[0].of(now) is not None:
            rows = [[(m.label, "text"), (m.of(now), m.unit)] for m in measures]
            book.add(title, ["", _("Amount")], rows, 30)
    dates = [((date.fromisoformat(one["as_of"]), "date"), one) for one in facts["trend"]]
    projects = [((one["project"] or _("No project"), "text"), one) for one in facts["projects"]]
    for title, head, keyed in ((_("Trend"), _("As of"), dates), (_("By project"), "", projects)):
        rows = [[key, *((m.of(figures), m.unit) for m in INDICATORS)] for key, figures in keyed]
        book.add(title, [head, *(m.label for m in INDICATORS)], rows, 30)


def _block(block: Json) -> Cell:
    text = "".join(span["text"] for span in block["spans"])
    return (f"• {text}", "paragraph") if block["kind"] == "point" else (text, block["kind"])
