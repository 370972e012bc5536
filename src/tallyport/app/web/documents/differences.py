"""How a record's values differ from those that are published."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from tallyport.app.web.labels import label
from tallyport.app.web.templatetags.parts import day, number
from tallyport.core.draft import Values
from tallyport.core.printable import is_empty
from tallyport.core.schema import FieldSpec, Schema


@dataclass(frozen=True, slots=True)
class Difference:
    field: str
    gone: list[str]
    come: list[str]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Side by side, since an item that goes has mostly become the one that comes."""
        return list(zip_longest(self.gone, self.come, fillvalue=""))


def differences(before: Values, after: Values, schema: Schema) -> list[Difference]:
    """Of a list, only the items that come or go; or all of it, if only its order changed."""
    found = []
    for name, spec in schema.fields.items():
        old, new = (_items(values.get(name)) for values in (before, after))
        if old == new:
            continue
        gone, come = [i for i in old if i not in new], [i for i in new if i not in old]
        if not gone and not come:
            gone, come = old, new
        found.append(
            Difference(name, [_shown(i, spec) for i in gone], [_shown(i, spec) for i in come])
        )
    return found


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if is_empty(value) else [value]


def _shown(value: Any, spec: FieldSpec) -> str:
    if isinstance(value, list):
        return "; ".join(_shown(item, spec) for item in value)
    if isinstance(value, dict):
        return " · ".join(
            label(name) if cell is True else _shown(cell, spec.fields[name])
            for name, cell in value.items()
            if cell
        )
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, Decimal):
        return number(value, max(0, -int(value.as_tuple().exponent)))
    if isinstance(value, date):
        return day(value)
    return label(value) if spec.type == "choice" else str(value)
