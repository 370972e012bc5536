"""From a document to the drafts of the tours that it sells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tallyport.core.draft import Draft
from tallyport.core.geometry import Box
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.reading import PLAIN_FORMATS
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.documents.second_look import look_again
from tallyport.packs.tours.belonging import which_stand_alone
from tallyport.packs.tours.choices import doubt_choices
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.messages import name_by_its_opening, offers_among, one_line_offers
from tallyport.packs.tours.page_forms import note_form
from tallyport.packs.tours.price_list import read_price_list
from tallyport.packs.tours.proof import prove
from tallyport.packs.tours.relevance import is_about_something_else, sells_a_tour
from tallyport.packs.tours.splitting import Offer, split_offers
from tallyport.packs.tours.titles.spelling import prove_spelling
from tallyport.packs.tours.tour import Tour, read_core, read_details
from tallyport.packs.tours.variants import split_variants

_MOST_PAGES_READ_AGAIN = 2


@dataclass(frozen=True, slots=True)
class TourReader:
    parts: Sequence[Part]
    sender: Sender
    gazetteer: Gazetteer
    titles: Sequence[str] = ()
    """As a model suggests them."""
    _finished: list[Tour] = field(default_factory=list)

    def tours(self) -> list[Tour]:
        """The drafts with their workings. The rows of a sheet or a price list have none."""
        drafts = set(map(id, self.read()))
        return [tour for tour in self._finished if id(tour.draft) in drafts]

    def read(self) -> list[Draft]:
        first = self.parts[0]
        if first.reading.format not in PLAIN_FORMATS:
            return self._read_pages(self._core(Layout.of(self.parts)))
        if rows := self._read_cells(first):
            return rows
        if not any(page.lines for page in first.reading.pages):
            return []
        whole = self._core(Layout.of(self.parts))
        drafts, listed = self._read_pages(whole), one_line_offers(whole.flyer)
        if len(listed) > len(drafts):
            drafts = list(map(self._on_one_line, listed))
        return offers_among(drafts, first.reading)

    def _on_one_line(self, line: TextLine) -> Draft:
        tour = self._finish(self._core(Layout([line])))
        name_by_its_opening(tour, line)
        return tour.draft

    def _read_cells(self, part: Part) -> list[Draft]:
        if not (cells := part.reading.cells):
            return []
        # On demand: flyers need none of the table engine.
        from tallyport.packs.tours.sheets.reader import SheetReader

        sheets = SheetReader(cells, part.name, self.sender, self.gazetteer)
        is_a_page = cells.format == "html" and part.reading.pages
        if is_a_page and not sheets.is_all_that_is_offered:
            return []
        has_itinerary = is_a_page and len(self._core(Layout.of(self.parts)).flyer.days) > 1
        return [] if has_itinerary else sheets.read()

    def _read_pages(self, whole: Tour) -> list[Draft]:
        if is_about_something_else(whole):
            return []
        if rows := read_price_list(whole, self._core):
            return rows
        if offers := split_offers(whole):
            return self._several(whole, offers)
        if variants := split_variants(whole):
            return list(map(self._variant, variants))
        tour = self._finish(whole)
        note_form(tour, self.parts)
        doubt_choices(tour)
        return [tour.draft] if sells_a_tour(tour) else []

    def _core(self, layout: Layout, heading: TextLine | None = None) -> Tour:
        flyer = Flyer(layout, sender=self.sender, file_names=[part.name for part in self.parts])
        return read_core(flyer, self.gazetteer, heading=heading, titles=self.titles)

    def _finish(self, first: Tour, offer: Offer | None = None) -> Tour:
        def read_again(layout: Layout) -> Tour:
            return self._core(offer.without_others(layout) if offer else layout, first.heading)

        tour = prove(first, self.parts, read_again, search=offer is None)
        read_details(tour, self.gazetteer)
        prove_spelling(tour, self.parts, self.gazetteer)
        self._finished.append(tour)
        return tour

    def _several(self, whole: Tour, offers: list[Offer]) -> list[Draft]:
        tours = [self._core(offer.layout, offer.heading) for offer in offers]
        alone = which_stand_alone(whole, tours, lambda: self._read_whole_again(whole.flyer.layout))
        drafts = [self._finish(*pair).draft for pair in zip(tours, offers, strict=True)]
        message = (
            f"this is one of {len(offers)} tours in the file, and its price, duration and "
            "dates do not all stand under its heading. Check them."
        )
        for offer, draft, stands_alone in zip(offers, drafts, alone, strict=True):
            if not stands_alone:
                draft.doubt("several_tours", None, message, offer.heading.evidence())
        return drafts

    def _variant(self, offer: Offer) -> Draft:
        draft = self._finish(self._core(offer.layout), offer).draft
        if added := offer.variant:
            name = " ".join([draft.values.get("title", ""), *(line.text for line in added)])
            places = [*draft.evidence.get("title", []), *map(TextLine.evidence, added)]
            draft.put("title", name.strip(), places)
        message = "this is one of several versions of a tour. Approve those that you sell."
        draft.doubt("several_tours", None, message, offer.heading.evidence())
        return draft

    def _read_whole_again(self, layout: Layout) -> Flyer | None:
        regions = [(page, Box(0, 0, 1, 1)) for page in layout.pages if not layout.is_typed(page)]
        if len(regions) > _MOST_PAGES_READ_AGAIN:
            return None
        return self._core(look_again(layout, self.parts, regions, to_confirm=set())).flyer
