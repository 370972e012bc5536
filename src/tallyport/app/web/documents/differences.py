"""How a record's values differ from those that are published."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from tallyport.app.wording.values import shown_value
from tallyport.core.draft import Values
from tallyport.core.printable import is_empty
from tallyport.core.schema import Schema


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
            Difference(
                name, [shown_value(i, spec) for i in gone], [shown_value(i, spec) for i in come]
            )
        )
    return found


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if is_empty(value) else [value]
