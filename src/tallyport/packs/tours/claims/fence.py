"""The rules' drafts, released or held in the light of what a model read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tallyport.core.claims import Claims
from tallyport.core.draft import Draft, Values
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.packs.tours.claims.clearing import Case, reason_to_clear
from tallyport.packs.tours.claims.closer import OF_READING, may_have_lost_something
from tallyport.packs.tours.claims.comparing import VITAL, compare, pair
from tallyport.packs.tours.claims.disputes import note_dispute
from tallyport.packs.tours.claims.filling import fill_details, unmatched_tour
from tallyport.packs.tours.claims.loose_ends import has_loose_ends
from tallyport.packs.tours.claims.page import Page
from tallyport.packs.tours.claims.rereadings import Rereadings, Sight
from tallyport.packs.tours.claims.titles import could_be_chosen, is_doubted, may_replace, respelt
from tallyport.packs.tours.tour import Tour

_NEEDED = {"title", "price_from", "departures"}
"""What the model must have confirmed before any doubt is cleared."""


class Fence:
    """Every value is one that the rules read and checked. A model only chooses among readings."""

    def __init__(
        self, parts: Sequence[Part], drafts: Sequence[Draft], sender: Sender, gazetteer: Gazetteer
    ) -> None:
        self._parts, self._drafts = parts, drafts
        self._readings = Rereadings(parts, drafts, sender, gazetteer)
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
        is_open = draft.doubts or not all(map(draft.values.get, ("title", "price_from")))
        if is_open and not wavers and len(claims.records) == len(self._drafts):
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
        """From the first reading that leaves none, or else the one that leaves fewest."""
        first, tried = self._drafts[at], []
        for sight in self._sights(first, claimed, claims):
            for draft in self._under_each_title(sight, at, claimed, claims):
                if sight is Sight.FIRST or _take_closer(first, draft):
                    if not draft.doubts:
                        return draft
                    tried.append(draft)
        return min(tried, key=lambda draft: len(draft.doubts), default=None)

    def _sights(self, first: Draft, claimed: Values, claims: Claims) -> Iterator[Sight]:
        yield Sight.FIRST
        if not claims.saw_the_page:
            return
        if any(doubt.code in OF_READING for doubt in first.doubts):
            yield Sight.CLOSER
        title = claimed.get("title")
        lacks_words = is_doubted(first) and title and not self._page.words_of(title)
        if lacks_words or any(one.ours is None for one in compare(first.values, claimed).disputes):
            yield Sight.SEARCH

    def _under_each_title(
        self, sight: Sight, at: int, claimed: Values, claims: Claims
    ) -> Iterator[Draft]:
        """With the rules' choice of lines and then, if they doubt it, with the model's."""
        if not (tours := self._readings.tours(sight, ())):
            return
        if draft := self._cleared(tours, at, claimed, claims):
            yield draft
        titles = tuple(filter(None, (tour.get("title") for tour in claims.records)))
        if not (self._sees(claims) and could_be_chosen(tours[at], titles)):
            return
        chosen = self._readings.retitled(sight, titles)
        is_sound = chosen and may_replace(chosen[at], tours[at])
        if is_sound and (draft := self._cleared(chosen, at, claimed, claims)):
            draft.prove("title", f"{claims.by} chose its lines, which passed the same checks")
            yield draft

    def _sees(self, claims: Claims) -> bool:
        return claims.saw_the_page or not self._page.has_ocr

    def _cleared(self, tours: list[Tour], at: int, claimed: Values, claims: Claims) -> Draft | None:
        """None unless the model agrees with this reading."""
        draft = tours[at].draft.copy()
        tour = replace(tours[at], draft=draft)
        found = compare(draft.values, claimed)
        if found.disputes or not found.confirmed >= _NEEDED:
            return None
        if has_loose_ends(tour):
            return None
        if claims.saw_the_page and draft.raised("unclear_title"):
            self._respell(tour, claimed["title"], by=claims.by)
        others = [other.draft for other in tours if other is not tours[at]]
        looks = [*tour.readings, *self._readings.tours(Sight.FIRST, ())[at].readings]
        case = Case(tour, claimed, found.confirmed, self._sees(claims), others, looks)
        for doubt in list(draft.doubts):
            if reason := reason_to_clear(doubt, case):
                draft.doubts.remove(doubt)
                draft.prove(doubt.field or "price_from", f"{claims.by} agrees, and {reason}")
        return draft

    def _respell(self, tour: Tour, claimed: str, *, by: str) -> None:
        draft = tour.draft
        if title := respelt(tour, claimed, self._parts):
            was, draft.values["title"] = draft.values["title"], title
            draft.prove("title", f'"{was}" is spelt as {by} saw it, which closer readings bear out')


def _take_closer(first: Draft, closer: Draft) -> bool:
    """Whether a closer reading may stand for the first, in which case its proofs say so."""
    if may_have_lost_something(first, closer):
        return False
    names = [doubt.field for doubt in first.doubts if doubt.code in OF_READING]
    names += [name for name in VITAL if closer.values.get(name) != first.values.get(name)]
    for name in dict.fromkeys(names):
        if name and not closer.is_doubted(name):
            closer.prove(name, "a closer reading of what was in doubt settled it")
    closer.traits = set(first.traits)
    return True
