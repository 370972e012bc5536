"""Numbers and dates as the reader's language writes them."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from django.utils.translation import get_language

_NOTHING = "–"


def current_locale() -> Locale:
    return Locale.parse(get_language() or "en", sep="-")


def number(value: Any, places: int = 0) -> str:
    if value in (None, ""):
        return _NOTHING
    pattern = "#,##0" + ("." + "0" * places if places else "")
    return format_decimal(Decimal(str(value)), pattern, locale=current_locale())


def money(value: Any) -> str:
    return number(value, 2)


def percent(value: Any, places: int = 1) -> str:
    if value in (None, ""):
        return _NOTHING
    pattern = "#,##0" + ("." + "0" * places if places else "") + "%"
    return format_percent(Decimal(str(value)), pattern, locale=current_locale())


def day(value: date | str | None) -> str:
    if not value:
        return _NOTHING
    found = date.fromisoformat(value[:10]) if isinstance(value, str) else value
    return format_date(found, "d MMM y", locale=current_locale())


def dollars(value: Decimal | str) -> str:
    """One call to a model seldom costs a whole cent."""
    amount = Decimal(value)
    return f"US$\N{NO-BREAK SPACE}{number(amount, 4 if amount < 1 and amount * 100 % 1 else 2)}"
