"""A tour in one line."""

from __future__ import annotations

from tallyport.core.draft import Values


def summary(values: Values) -> str:
    length = "".join(f"{values[n]}{n[0].upper()}" for n in ("days", "nights") if values.get(n))
    amount = values.get("price_from")
    price = amount and f"{values.get('currency') or ''} {amount:,f}".strip()
    count = len(values.get("departures") or [])
    dates = f"{count} departure{'s' * (count > 1)}" if count else None
    return ", ".join(filter(None, (values.get("title") or "Untitled", length, price, dates)))
