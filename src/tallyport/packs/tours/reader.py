"""From a document to the drafts of the tours that it sells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tallyport.core.draft import Draft
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.reading import PLAIN_FORMATS
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.messages import offers_among
from tallyport.packs.tours.page_forms import note_form
from tallyport.packs.tours.price_list import read_price_list
from tallyport.packs.tours.proof import prove
from tallyport.packs.tours.relevance import is_about_something_else, sells_a_tour
from tallyport.packs.tours.splitting import Offer, split_offers
from tallyport.packs.tours.tour import Tour, read_core, read_details


@dataclass(frozen=True, slots=True)
class TourReader:
    parts: Sequence[Part]
    sender: Sender
    gazetteer: Gazetteer

    def read(self) -> list[Draft]:
        first = self.parts[0]
        if first.reading.format not in PLAIN_FORMATS:
            return self._read_pages()
        if rows := self._read_cells(first):
            return rows
        has_text = any(page.lines for page in first.reading.pages)
        return offers_among(self._read_pages(), first.reading) if has_text else []

    def _read_cells(self, part: Part) -> list[Draft]:
        if not (cells := part.reading.cells):
            return []
        # On demand: flyers need none of the table engine.
        from tallyport.packs.tours.sheets.reader import SheetReader

        sheets = SheetReader(cells, part.name, self.sender, self.gazetteer)
        if cells.format == "html" and part.reading.pages:
            # The offer of one tour has tables too: of its dates, or of optional excursions.
            lists_tours = any(listing.columns.list_tours for listing in sheets.listings)
            if not lists_tours or len(self._core(Layout.of(self.parts)).flyer.days) > 1:
                return []
        return sheets.read()

    def _read_pages(self) -> list[Draft]:
        whole = self._core(Layout.of(self.parts))
        if is_about_something_else(whole):
            return []
        if rows := read_price_list(whole):
            return rows
        if offers := split_offers(whole):
            return [self._one_of_several(offer, offers) for offer in offers]
        tour = self._finish(whole)
        note_form(tour)
        return [tour.draft] if sells_a_tour(tour) else []

    def _core(self, layout: Layout, heading: TextLine | None = None) -> Tour:
        flyer = Flyer(layout, sender=self.sender, file_names=[part.name for part in self.parts])
        return read_core(flyer, self.gazetteer, heading=heading)

    def _finish(self, first: Tour, heading: TextLine | None = None) -> Tour:
        def read_again(layout: Layout) -> Tour:
            return self._core(layout, heading)

        tour = prove(first, self.parts, read_again, search=heading is None)
        read_details(tour, self.gazetteer)
        return tour

    def _one_of_several(self, offer: Offer, offers: list[Offer]) -> Draft:
        """It passes only if its duration and its dates stand under its own heading."""
        first = self._core(offer.layout, offer.heading)
        another = next(other for other in offers if other is not offer)
        shared = set(another.layout.lines)
        own = [
            bool(spans) and shared.isdisjoint(span.line for span in spans)
            for spans in first.printed.values()
        ]
        draft = self._finish(first, offer.heading).draft
        if not all(own):
            message = (
                f"this is one of {len(offers)} tours in the file, and its price, duration and "
                "dates do not all stand under its heading. Check them."
            )
            draft.doubt("several_tours", None, message, offer.heading.evidence())
        return draft
