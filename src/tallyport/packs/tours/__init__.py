"""Tour packages from flyers and brochures."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from tallyport.core.draft import Draft, Values
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.problems import Problem
from tallyport.core.text import squash


class ToursPack(Pack):
    """The rules are imported on use: compiling them would slow commands that need none."""

    def read(self, parts: Sequence[Part], *, sender: Sender, gazetteer: Gazetteer) -> list[Draft]:
        from tallyport.packs.tours.reader import read_tours

        return read_tours(parts, sender=sender, gazetteer=gazetteer)

    def page_order(self, one: Draft, other: Draft) -> int:
        from tallyport.packs.tours.page_forms import page_order

        return page_order(one, other)

    def check(self, draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
        from tallyport.packs.tours.checks import check_tour

        general = super().check(draft, partner_traits=partner_traits)
        return general + check_tour(draft, partner_traits=partner_traits)

    def derive(self, values: Values) -> Values:
        """A date priced by a surcharge follows the headline price."""
        price = values.get("price_from")
        departures = [
            row | {"sold_out": bool(row.get("sold_out"))} | _price_of(row, price)
            for row in values.get("departures") or []
        ]
        return values | {"departures": departures}

    def is_same_record(self, new: Values, old: Values) -> bool:
        """A title alone names no product: the length, the airport and some date must agree too."""
        if not new.get("title") or squash(new["title"]) != squash(old.get("title") or ""):
            return False
        if any(new.get(name) != old.get(name) for name in _EDITION):
            return False
        starts = [{row["start"] for row in tour.get("departures") or []} for tour in (new, old)]
        if any(starts):
            return bool(starts[0] & starts[1])
        return new.get("travel_period") == old.get("travel_period")

    def is_expired(self, values: Values, *, today: date) -> bool:
        departures = values.get("departures") or []
        return bool(departures) and all(row["start"] < today for row in departures)

    def describe(self, values: Values) -> str:
        length = "".join(
            f"{values[name]}{name[0].upper()}" for name in ("days", "nights") if values.get(name)
        )
        price = (
            values.get("price_from")
            and f"{values.get('currency') or ''} {values['price_from']:,}".strip()
        )
        count = len(values.get("departures") or [])
        dates = count and f"{count} departure{'s' * (count > 1)}"
        return ", ".join(filter(None, (values.get("title") or "Untitled", length, price, dates)))


_EDITION = ("subtitle", "days", "nights", "departure_airport", "airline")


def _price_of(departure: Values, headline: object) -> Values:
    surcharge = departure.get("surcharge")
    if headline is None or (surcharge is None and departure.get("price") is not None):
        return {}
    return {"price": headline + surcharge if surcharge else headline}
