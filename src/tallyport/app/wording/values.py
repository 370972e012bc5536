"""A field's value as a page writes it."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from tallyport.app.wording.formats import day, number
from tallyport.app.wording.labels import label
from tallyport.core.schema import FieldSpec


def shown_value(value: Any, spec: FieldSpec) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return "; ".join(shown_value(item, spec) for item in value)
    if isinstance(value, dict):
        return " · ".join(
            label(name) if cell is True else shown_value(cell, spec.fields[name])
            for name, cell in value.items()
            if cell
        )
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, Decimal):
        return number(value, max(0, -int(value.as_tuple().exponent)))
    if isinstance(value, date):
        return day(value)
    return label(value) if spec.choices else str(value)


def is_figure(spec: FieldSpec) -> bool:
    return spec.type in ("money", "decimal", "integer")
