"""The rules' drafts, released or held in the light of what a model read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from tallyport.core.claims import Claims
from tallyport.core.draft import Draft, Values
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.packs.tours.claims.clearing import REASONS, Case
from tallyport.packs.tours.claims.closer import OF_READING, may_have_lost_something, read_closer
from tallyport.packs.tours.claims.comparing import VITAL, compare, pair
from tallyport.packs.tours.claims.disputes import note_dispute
from tallyport.packs.tours.claims.filling import fill_details, unmatched_tour
from tallyport.packs.tours.claims.loose_ends import has_loose_ends
from tallyport.packs.tours.claims.page import Page
from tallyport.packs.tours.claims.titles import respelt
from tallyport.packs.tours.reader import TourReader
from tallyport.packs.tours.tour import Tour

_NEEDED = {"title", "price_from", "departures"}
"""What the model must have confirmed before any doubt is cleared."""


class Fence:
    """Our readings are made without regard to the claims, which cannot steer them."""

    def __init__(
        self, parts: Sequence[Part], drafts: Sequence[Draft], sender: Sender, gazetteer: Gazetteer
    ) -> None:
        self._parts, self._drafts = parts, drafts
        self._reader = partial(TourReader, sender=sender, gazetteer=gazetteer)
        self._page = Page(parts, sender)

    def weigh(self, claims: Claims) -> list[Draft]:
        pairs = pair([draft.values for draft in self._drafts], claims.records)
        weighed = [self._weigh(at, claims, pairs.get(at)) for at in range(len(self._drafts))]
        paired = set(pairs.values())
        extra = (tour for at, tour in enumerate(claims.records) if at not in paired)
        return weighed + [unmatched_tour(tour, self._page, by=claims.by) for tour in extra]

    def _weigh(self, at: int, claims: Claims, claim: int | None) -> Draft:
        draft = self._drafts[at].copy()
        if claim is None:
            message = "the model did not find this tour. Check that it is one."
            draft.doubt("readers_disagree", None, message)
            return draft
        claimed = claims.records[claim]
        wavers = any(one.record == claim and one.field in VITAL for one in claims.strays)
        # Where the readers count the tours differently, ours may be a blend of two.
        if draft.doubts and not wavers and len(claims.records) == len(self._drafts):
            draft = self._with_doubts_cleared(at, claimed, claims) or draft
        found = compare(draft.values, claimed)
        for dispute in found.disputes:
            note_dispute(draft, dispute, self._page, by=claims.by)
        if not (found.disputes or wavers):
            for name in filter(draft.values.get, sorted(found.confirmed)):
                if claims.saw_the_page:
                    draft.prove(name, f"{claims.by} saw the page and read the same")
                else:
                    draft.prove(name, f"{claims.by} chose the same from our reading")
            fill_details(draft, claimed, self._page, by=claims.by)
        return draft

    def _with_doubts_cleared(self, at: int, claimed: Values, claims: Claims) -> Draft | None:
        has_slips = any(doubt.code in OF_READING for doubt in self._drafts[at].doubts)
        tried = []
        if self._tours:
            tried.append(self._cleared(self._tours, at, claimed, claims))
        is_settled = tried and tried[0] and not tried[0].doubts
        if has_slips and claims.saw_the_page and not is_settled and self._closer_tours:
            tried.append(self._cleared_by_closer_reading(at, claimed, claims))
        return min(filter(None, tried), key=lambda draft: len(draft.doubts), default=None)

    def _cleared_by_closer_reading(self, at: int, claimed: Values, claims: Claims) -> Draft | None:
        first, draft = self._drafts[at], self._cleared(self._closer_tours, at, claimed, claims)
        if not draft or may_have_lost_something(first, draft):
            return None
        for name in dict.fromkeys(d.field for d in first.doubts if d.code in OF_READING):
            if name and not any(doubt.field == name for doubt in draft.doubts):
                draft.prove(name, "a closer reading of what was in doubt settled it")
        draft.traits = set(first.traits)
        return draft

    def _cleared(self, tours: list[Tour], at: int, claimed: Values, claims: Claims) -> Draft | None:
        """None unless the model agrees with this reading."""
        draft = tours[at].draft.copy()
        tour = replace(tours[at], draft=draft)
        found = compare(draft.values, claimed)
        if found.disputes or not found.confirmed >= _NEEDED:
            return None
        if has_loose_ends(tour):
            return None
        if claims.saw_the_page and any(doubt.code == "unclear_title" for doubt in draft.doubts):
            self._respell(tour, claimed["title"], by=claims.by)
        others = [other.draft for other in tours if other is not tours[at]]
        sees = claims.saw_the_page or not self._page.has_ocr
        case = Case(tour, claimed, found.confirmed, sees, others)
        for doubt in list(draft.doubts):
            if doubt.code in REASONS and (reason := REASONS[doubt.code](case)):
                draft.doubts.remove(doubt)
                draft.prove(doubt.field or "price_from", f"{claims.by} agrees, and {reason}")
        return draft

    def _respell(self, tour: Tour, claimed: str, *, by: str) -> None:
        draft = tour.draft
        if title := respelt(tour, claimed, self._parts):
            was, draft.values["title"] = draft.values["title"], title
            draft.prove("title", f'"{was}" is spelt as {by} saw it, which closer readings bear out')

    @cached_property
    def _tours(self) -> list[Tour]:
        """A draft does not keep its workings, so the rules run again. Empty if it has none."""
        tours = self._reader(self._parts).tours()
        is_same = [tour.draft.doubts for tour in tours] == [one.doubts for one in self._drafts]
        return tours if is_same else []

    @cached_property
    def _closer_tours(self) -> list[Tour]:
        parts = self._tours and read_closer(self._parts, self._drafts)
        tours = self._reader(parts).tours() if parts else []
        return tours if len(tours) == len(self._drafts) else []
