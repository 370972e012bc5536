"""Options that several commands take in the same form."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line
from tallyport.core.typed_input import parse_date

_YEARS = range(1900, 2200)


def pairs(items: Sequence[str], *, form: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for item in items:
        key, equals, value = item.partition("=")
        if not (equals and key.strip()):
            raise UsageError(f'"{item}" does not have the form {form}.')
        if found.setdefault(key.strip(), value) != value:
            raise UsageError(f'"{key}" is given twice, with different values.')
    return found


def reasons(items: Sequence[str], *, form: str) -> dict[str, str]:
    found = {key: one_line(reason).strip() for key, reason in pairs(items, form=form).items()}
    if not all(found.values()):
        raise UsageError(f"This needs a reason: {form}.")
    return found


def optional_date(text: str | None, *, where: str) -> date | None:
    day = None if text is None else parse_date(text, where=where)
    if day and day.year not in _YEARS:
        raise UsageError(f"{where}: the year {day.year} must be a slip.")
    return day
