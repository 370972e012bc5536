"""Columns, values, changes and problems in the reviewer's words."""

from __future__ import annotations

import re
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tallyport.app.web.tables.edits import Edit
from tallyport.app.wording.formats import day
from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.headers import BANNER, MONTH_HEADER, MONTHS, SHEET, TITLE
from tallyport.core.schema import FieldSpec, Schema


def column_title(header: str) -> str:
    places = {
        SHEET: _("The sheet's name"),
        TITLE: _("The title"),
        BANNER: _("The heading above the rows"),
        MONTH_HEADER: _("The month above each column"),
        MONTHS: _("The columns of months"),
    }
    for start, words in places.items():
        if header.startswith(start):
            rest = header.removeprefix(start)
            return f"{words} ({rest})" if rest else words
    return header


def in_plain_words(message: str) -> str:
    """A place that serves as a column is named as the lists of columns name it."""
    return re.sub(r'(?<=["“])@[^"”]*', lambda at: column_title(at[0]), translate_sentence(message))


def options_of(spec: FieldSpec) -> list[tuple[str, str]]:
    if spec.type == "boolean":
        return [("true", _("Yes")), ("false", _("No"))]
    return [] if spec.many else [(choice, label(choice)) for choice in spec.choices]


def input_for(name: str, schema: Schema) -> dict[str, Any]:
    """What the template needs to ask for one value of a field."""
    spec = schema.mappable[name]
    types = {"date": "date", "integer": "number", "money": "number", "decimal": "number"}
    kind = "text" if spec.many else types.get(spec.type, "text")
    return {"field": name, "type": kind, "options": options_of(spec)}


def date_orders() -> dict[str, str]:
    return {"dmy": _("Day first (31/12)"), "mdy": _("Month first (12/31)")}


def decimal_marks() -> dict[str, str]:
    return {",": _("Comma (1.234,56)"), ".": _("Point (1,234.56)")}


def describe(edit: Edit, schema: Schema) -> str:
    spec = schema.mappable.get(edit.field)
    value = dict(options_of(spec) if spec else []).get(edit.value, edit.value) or _("empty")
    rows = ngettext("Row %(first)s", "%(count)s rows", len(edit.rows)) % {
        "first": edit.rows[0][1] if edit.rows else "",
        "count": len(edit.rows),
    }
    keys = ", ".join(edit.keys[:3]) + ", …" * (len(edit.keys) > 3)
    sentences = {
        "column": f"{column_title(edit.text)} → {label(edit.field) or _('Not used')}",
        "value": f"{label(edit.field)}: “{edit.text}” → {value}",
        "cell": f"{rows}, {label(edit.field)} → {value}",
        "skip": f"{_('Skipped')}: {rows}",
        "keep": f"{_('Counted again')}: {rows}",
        "exclude": f"{_('Excluded')}: {keys} ({edit.reason})",
        "include": f"{_('Counted again')}: {keys}",
        "waive": f"{_('Waived')}: {edit.reason}",
        "header_row": f"{_('Header row')}: {value}",
        "sheet": f"{_('Sheet')}: {value}",
        "date_order": f"{_('Dates')}: {date_orders().get(value)}",
        "decimal_mark": f"{_('Decimals')}: {decimal_marks().get(value)}",
        "as_of": f"{_('As of')}: {day(value) if edit.kind == 'as_of' else ''}",
        "currency": f"{_('Currency')}: {value.upper()}",
    }
    return sentences[edit.kind]
