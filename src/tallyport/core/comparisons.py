"""Checks that a pack file declares: a field against a value, or against another field."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Collection
from datetime import date
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from tallyport.core.draft import Values

_OPERATORS: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
    "<=": (operator.le, "at most"),
    ">=": (operator.ge, "at least"),
    "!=": (operator.ne, "other than"),
    "<": (operator.lt, "less than"),
    ">": (operator.gt, "more than"),
    "=": (operator.eq, "equal to"),
}
_FORM = re.compile(
    r"(?P<operator>[<>!]=|[<>=])\s*(?:(?P<day>\d{4}-\d\d-\d\d)|(?P<number>-?\d+(?:\.\d+)?)"
    r"|(?:(?P<factor>\d+(?:\.\d+)?)\s*\*\s*)?(?P<field>[^\W\d]\w*))"
)


class Check(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    field: str
    must: str
    """Such as `> 0`, `>= 2020-01-01`, `>= sale_date` or `<= 1.5 * amount`."""
    message: str = ""
    warn: bool = False

    @field_validator("must")
    @classmethod
    def _has_a_known_form(cls, must: str) -> str:
        if not (parts := _FORM.fullmatch(must.strip())):
            raise ValueError('write it as "> 0", ">= other_field" or "<= 1.5 * other_field"')
        if parts["day"]:
            date.fromisoformat(parts["day"])
        return must.strip()

    @property
    def _parts(self) -> dict[str, str]:
        parts = _FORM.fullmatch(self.must)
        return parts.groupdict("") if parts else {}

    @property
    def names(self) -> list[str]:
        return [name for name in (self.field, self._parts["field"]) if name]

    def suits(self, types: Collection[str]) -> bool:
        if "date" in types:
            return len(types) == 1 and not (self._parts["number"] or self._parts["factor"])
        return set(types) <= {"integer", "decimal", "money"} and not self._parts["day"]

    def holds(self, value_of: Callable[[str], Any]) -> Any:
        """Works on one record's values, and on the expressions for whole columns."""
        parts = self._parts
        other: Any
        if parts["field"]:
            other = value_of(parts["field"])
            other = other * Decimal(parts["factor"]) if parts["factor"] else other
        else:
            other = date.fromisoformat(parts["day"]) if parts["day"] else Decimal(parts["number"])
        return _OPERATORS[parts["operator"]][0](value_of(self.field), other)

    def fails(self, values: Values) -> bool:
        """An empty value fails no comparison."""
        known = all(values.get(name) is not None for name in self.names)
        return known and not self.holds(values.__getitem__)

    def sentence(self) -> str:
        sign = self._parts["operator"]
        other = self.must.removeprefix(sign).strip()
        rule = f"The {self.field} must be {_OPERATORS[sign][1]} {other}.".replace("_", " ")
        return self.message or rule
