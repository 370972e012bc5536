"""Lines that speak of the sender, not of the tour."""

from __future__ import annotations

import re

from tallyport.core.text import squash
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

_HEAD_OF_THE_PAGE = 0.12
_ADDRESS_PARTS = re.compile(
    r"([a-z0-9._-]+)@(?:gmail|yahoo|hotmail|outlook)|(?:@|www\.)([a-z0-9-]+)"
)


class Letterhead:
    """The sender is known by the partner's name and by the addresses on the page."""

    def __init__(self, flyer: Flyer) -> None:
        self._flyer = flyer
        addresses = (
            part
            for line in flyer.lines
            for parts in _ADDRESS_PARTS.findall(line.folded)
            for part in parts
        )
        self._names = {
            name for name in map(squash, (flyer.sender.name, *addresses)) if len(name) > 2
        }

    def has(self, line: TextLine) -> bool:
        if CONTACT.search(line.folded) or WORDS.has("company", line.folded):
            return True
        if line in self._flyer.sections.running and len(self._flyer.layout.pages) > 2:
            return True
        letters = squash(line.text)
        # A firm named after its destination also uses that word in its headlines.
        if line.size >= 0.06 and line.box.width > 0.4:
            return letters in self._names
        is_name = len(letters) > 2 and any(
            name.startswith(letters) or (name in letters and len(letters) <= len(name) + 10)
            for name in self._names
        )
        below = self._flyer.layout.below(line, reach=0.6)
        over_its_trade = (
            below
            and len(below.text) < 30
            and below.size < line.size
            and WORDS.has("company", below.folded)
        )
        over_its_address = (
            below
            and line.box.top < _HEAD_OF_THE_PAGE
            and below.size < line.size
            and WORDS.has("address", below.folded)
            and re.search(r"\d{2}", self._flyer.rest[below])
            and line not in self._flyer.lengths_on
        )
        return is_name or bool(over_its_address or (over_its_trade and line.box.width < 0.35))
