"""Tour packages from flyers and brochures."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from tallyport.core.asking import Models
from tallyport.core.changes import Difference
from tallyport.core.claims import Claims
from tallyport.core.draft import Draft, Values
from tallyport.core.likeness import Likeness, Sent
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.problems import Problem
from tallyport.core.settings import Settings
from tallyport.packs.tours import checks, derived_prices, traits
from tallyport.packs.tours.changes import differences, implausible
from tallyport.packs.tours.likeness import is_same_offer, keys_of, likeness
from tallyport.packs.tours.summary import summary


class ToursPack(Pack):
    version = 3
    place_fields = frozenset({"places", "countries", "categories"})

    def read(self, parts: Sequence[Part], *, sender: Sender, gazetteer: Gazetteer) -> list[Draft]:
        # Compiling the reading rules would slow every command that reads nothing.
        from tallyport.packs.tours.reader import TourReader

        return TourReader(parts, sender, gazetteer).read()

    def weigh_claims(
        self,
        parts: Sequence[Part],
        drafts: Sequence[Draft],
        claims: Claims,
        *,
        sender: Sender,
        gazetteer: Gazetteer,
    ) -> list[Draft]:
        from tallyport.packs.tours.claims.fence import Fence

        return Fence(parts, drafts, sender, gazetteer).weigh(claims)

    def refine(
        self, drafts: Sequence[Draft], *, sender: Sender, gazetteer: Gazetteer, models: Models
    ) -> None:
        from tallyport.packs.tours.opinions import refine_tours

        refine_tours(drafts, sender=sender, gazetteer=gazetteer, models=models)

    def tutor(self) -> object:
        from tallyport.packs.tours.habits import ToursTutor

        return ToursTutor()

    def places_named(self, values: Values) -> list[tuple[str, str | None]]:
        stops = [(row["name"], row.get("country")) for row in values.get("places") or []]
        return stops + [("", code) for code in values.get("countries") or []]

    def page_order(self, one: Draft, other: Draft) -> int:
        return traits.page_order(one, other)

    def as_meant(self, changes: Values, *, current: Values) -> Values:
        return derived_prices.with_own_prices(changes, current=current)

    def derive(self, values: Values) -> Values:
        return derived_prices.with_derived_prices(values)

    def underive(self, values: Values) -> Values:
        return derived_prices.without_derived_prices(values)

    def carry_over(self, values: Values, *, read: Values) -> Values:
        return derived_prices.with_printed_prices(values, read=read)

    def check(self, draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
        general = super().check(draft, partner_traits=partner_traits)
        return general + checks.check_tour(draft, partner_traits=partner_traits)

    def likeness(self, new: Values, old: Values, *, sent: Sent, today: date) -> Likeness:
        return likeness(new, old, sent=sent, today=today)

    def identity_keys(self, values: Values) -> list[str]:
        return keys_of(values)

    def reads_the_same(self, old: Values, new: Values, *, today: date) -> bool:
        return is_same_offer(old, new, today=today)

    def differences(self, old: Values, new: Values, *, today: date) -> list[Difference]:
        return differences(old, new, today=today)

    def check_reissue(
        self, old: Values, new: Values, *, settings: Settings, today: date
    ) -> list[Problem]:
        return implausible(old, new, percent=settings.number("price_jump_percent"), today=today)

    def last_day(self, values: Values) -> date | None:
        return max((row["start"] for row in values.get("departures") or []), default=None)

    def describe(self, values: Values) -> str:
        return summary(values)
