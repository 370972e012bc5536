"""Our own readings of a document that the rules held, from the cheapest to the dearest."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from tallyport.core.draft import Draft
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.packs.tours.claims.closer import read_closer, search_closer
from tallyport.packs.tours.claims.titles import could_be_chosen
from tallyport.packs.tours.reader import TourReader
from tallyport.packs.tours.tour import Tour


class Sight(Enum):
    FIRST = auto()
    CLOSER = auto()
    """What was in doubt is read again."""
    SEARCH = auto()
    """So is whatever lies between the lines that were understood."""


class Rereadings:
    """Each is made once. A model can ask for one, but no figure of its own gets into it."""

    def __init__(
        self, parts: Sequence[Part], drafts: Sequence[Draft], sender: Sender, gazetteer: Gazetteer
    ) -> None:
        self._first, self._drafts = parts, drafts
        self._sender, self._gazetteer = sender, gazetteer
        self._parts, self.tours = cache(self._look), cache(self._read)
        self.retitled = cache(self._retitle)

    def _retitle(self, sight: Sight, titles: tuple[str, ...], /) -> list[Tour]:
        tours = self.tours(sight, ())
        usable = (title for title in titles if any(could_be_chosen(one, [title]) for one in tours))
        return self.tours(sight, tuple(usable))

    def _read(self, sight: Sight, titles: tuple[str, ...], /) -> list[Tour]:
        """A draft does not keep its workings, so the rules run again. Empty if it has none."""
        is_plain = sight is Sight.FIRST and not titles
        if not (is_plain or self.tours(Sight.FIRST, ())) or not (parts := self._parts(sight)):
            return []
        tours = TourReader(parts, self._sender, self._gazetteer, titles).tours()
        if is_plain and [one.draft.doubts for one in tours] != [d.doubts for d in self._drafts]:
            return []
        return tours if len(tours) == len(self._drafts) else []

    def _look(self, sight: Sight) -> Sequence[Part] | None:
        if sight is Sight.FIRST:
            return self._first
        if sight is Sight.CLOSER:
            return read_closer(self._first, self._drafts)
        return search_closer(self._parts(Sight.CLOSER) or self._first, self._sender)
