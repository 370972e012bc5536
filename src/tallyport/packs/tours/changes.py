"""How one issue of a tour differs from the one before, and which differences need a person."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal

from tallyport.core.changes import ChangeKind, Difference
from tallyport.core.draft import Values
from tallyport.core.problems import Problem
from tallyport.packs.tours.noise import unmatched

Dates = dict[date, Values]
_TERMS = ("currency", "price_basis", "occupancy", "group_size")
_CHECK = "Check it against the file, then approve or correct it."


def differences(old: Values, new: Values, *, today: date) -> list[Difference]:
    before, after = _to_come(old, today), _to_come(new, today)
    found = list(_of_the_price(old, new, today))
    was_sold_out = {start for start, row in before.items() if row["sold_out"]}
    is_sold_out = {start for start, row in after.items() if row["sold_out"]}
    for kind, starts in (
        (ChangeKind.DATES_ADDED, after.keys() - before.keys() - is_sold_out),
        (ChangeKind.DATES_REMOVED, before.keys() - after.keys() - was_sold_out),
        (ChangeKind.SOLD_OUT, (is_sold_out - was_sold_out) & before.keys()),
        (ChangeKind.REOPENED, (was_sold_out - is_sold_out) & after.keys()),
    ):
        if starts:
            found.append(Difference(kind, {"dates": _iso(starts)}))
    # With no list on one side, it is far likelier that its heading was not read.
    if old["inclusions"] and new["inclusions"]:
        removed, added = unmatched(old["inclusions"], new["inclusions"])
        if removed or added:
            details = {"added": added, "removed": removed}
            found.append(Difference(ChangeKind.INCLUSIONS_CHANGED, details))
    return found


def implausible(old: Values, new: Values, *, percent: Decimal, today: date) -> list[Problem]:
    """At most one doubt, since one look at the price answers them all."""
    if not (old["price_from"] and new["price_from"] and new["currency"]):
        return []
    if name := _restated(old, new):
        was, now = (str(tour[name] or "per_person").replace("_", " ") for tour in (old, new))
        message = f"The {name} has changed from {was} to {now}. {_CHECK}"
        return [Problem("price_restated", name, message)]

    def jumps(was: Decimal, now: Decimal) -> bool:
        return abs(now - was) * 100 > percent * was

    was_from, now_from = _price_from(old, today), _price_from(new, today)
    limit = f"That is a change of more than {percent:f}%. {_CHECK}"
    if jumps(was_from, now_from):
        message = f"The price went from {was_from:,f} to {now_from:,f}. {limit}"
        return [Problem("price_jump", "price_from", message)]
    for start, before, after in _date_prices(old, new, today):
        if jumps(before, after):
            message = f"The price on {start} went from {before:,f} to {after:,f}. {limit}"
            return [Problem("price_jump", "departures", message)]
    return []


def _of_the_price(old: Values, new: Values, today: date) -> Iterator[Difference]:
    was, now = _price_from(old, today), _price_from(new, today)
    if _restated(old, new):
        details = {"before": _terms(old, was), "after": _terms(new, now)}
        yield Difference(ChangeKind.PRICE_RESTATED, details)
        return
    prices = _date_prices(old, new, today)
    for kind, sign in ((ChangeKind.PRICE_UP, 1), (ChangeKind.PRICE_DOWN, -1)):
        moved = [one for one in prices if sign * (one[2] - one[1]) > 0]
        is_headline = sign * (now - was) > 0
        if is_headline or moved:
            before, after = (was, now) if is_headline else min(moved, key=lambda one: one[2])[1:]
            yield Difference(
                kind,
                {
                    "before": f"{before:f}",
                    "after": f"{after:f}",
                    "currency": new["currency"],
                    "dates": _iso(one[0] for one in moved),
                    "is_headline": is_headline,
                },
            )


def _restated(old: Values, new: Values) -> str | None:
    """The first term that differs. Of those left unsaid, only the basis has a usual value."""
    for name in _TERMS:
        usual = "per_person" if name == "price_basis" else None
        was, now = old[name] or usual, new[name] or usual
        if was and now and was != now:
            return name
    return None


def _terms(tour: Values, price: Decimal) -> Values:
    return {"price": f"{price:f}", **{name: tour[name] for name in _TERMS}}


def _price_from(tour: Values, today: date) -> Decimal:
    """The headline, unless every date at that price has left."""
    headline: Decimal = tour["price_from"]
    to_come: list[Decimal] = [r["price"] for r in _to_come(tour, today).values() if r["price"]]
    is_a_dates = any(row["price"] == headline for row in tour["departures"])
    return min(to_come) if is_a_dates and to_come else headline


def _date_prices(old: Values, new: Values, today: date) -> list[tuple[date, Decimal, Decimal]]:
    """Before and after, for each date that both have and that can be booked."""
    before = _to_come(old, today)
    return [
        (start, before[start]["price"], row["price"])
        for start, row in _to_come(new, today).items()
        if start in before and before[start]["price"] and row["price"] and not row["sold_out"]
    ]


def _to_come(tour: Values, today: date) -> Dates:
    """Of a day's several departures, the cheapest with seats."""
    worst_first = sorted(
        (row for row in tour["departures"] if row["start"] >= today),
        key=lambda row: (row["start"], not row["sold_out"], -(row["price"] or 0)),
    )
    return {row["start"]: row for row in worst_first}


def _iso(days: Iterable[date]) -> list[str]:
    return sorted(day.isoformat() for day in days)
