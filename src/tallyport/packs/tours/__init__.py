"""Tour packages from flyers and brochures."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from tallyport.core.draft import Draft, Values
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.problems import Problem
from tallyport.packs.tours import checks, identity, traits


class ToursPack(Pack):
    def read(self, parts: Sequence[Part], *, sender: Sender, gazetteer: Gazetteer) -> list[Draft]:
        # Compiling the reading rules would slow every command that reads nothing.
        from tallyport.packs.tours.reader import TourReader

        return TourReader(parts, sender, gazetteer).read()

    def page_order(self, one: Draft, other: Draft) -> int:
        return traits.page_order(one, other)

    def as_meant(self, changes: Values, *, current: Values) -> Values:
        return identity.with_own_prices(changes, current=current)

    def derive(self, values: Values) -> Values:
        return identity.with_derived_prices(values)

    def check(self, draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
        general = super().check(draft, partner_traits=partner_traits)
        return general + checks.check_tour(draft, partner_traits=partner_traits)

    def is_same_record(self, new: Values, old: Values) -> bool:
        return identity.is_reissue(new, old)

    def is_expired(self, values: Values, *, today: date) -> bool:
        departures = values.get("departures") or []
        return bool(departures) and all(row["start"] < today for row in departures)

    def describe(self, values: Values) -> str:
        return identity.summary(values)
