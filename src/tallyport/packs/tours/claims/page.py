"""Where a model's value stands in our own reading."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tallyport.core.draft import Values
from tallyport.core.evidence import Evidence
from tallyport.core.pack import Part, Sender
from tallyport.documents.dates import Mention
from tallyport.documents.fields.phrases import Phrases, key_of
from tallyport.documents.layout import Layout
from tallyport.documents.lines import Span
from tallyport.packs.tours.claims.comparing import has_year
from tallyport.packs.tours.flyer import Flyer

_FINDABLE = ("title", "price_from", "days", "nights", "departures")
_SHORTEST_TEXT = 4


class Page:
    """All the pages of a document."""

    def __init__(self, parts: Sequence[Part], sender: Sender) -> None:
        self._parts, self._sender = parts, sender

    @cached_property
    def flyer(self) -> Flyer:
        names = [part.name for part in self._parts]
        return Flyer(Layout.of(self._parts), sender=self._sender, file_names=names)

    @cached_property
    def has_ocr(self) -> bool:
        return any(line.is_ocr for line in self.flyer.lines)

    def would_find(self, name: str) -> bool:
        """A table's bare numbers mean something only under their headers, which are not read."""
        return name in _FINDABLE and not any(part.reading.cells for part in self._parts)

    def find(self, name: str, value: Any) -> list[Evidence]:
        flyer = self.flyer
        spans: Sequence[Span] = []
        if name == "title":
            spans = self.words_of(value)
        elif name == "price_from":
            spans = [
                one.span for row in flyer.amounts.values() for one in row if one.value == value
            ]
        elif name in ("days", "nights"):
            spans = [one.span for one in flyer.lengths if getattr(one, name) == value]
        elif name == "departures":
            dates = (one for found in flyer.calendar.by_line.values() for one in found.mentions)
            spans = [one.span for one in dates if _is_the_date(one, value)]
        return [span.evidence() for span in spans]

    def lines_of(self, text: str) -> tuple[Span, ...]:
        """The first place where the text is all that its lines say."""
        for spans in self._printings(text):
            if key_of(text) == "".join(key_of(span.line.text) for span in spans):
                return tuple(span.line.span() for span in spans)
        return ()

    def words_of(self, text: str) -> tuple[Span, ...]:
        return next(iter(self._printings(text)), ())

    def _printings(self, text: str) -> list[tuple[Span, ...]]:
        if len(key_of(text)) < _SHORTEST_TEXT:
            return []
        return list(self._phrases.exact(text, set(self.flyer.lines)))

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.flyer.layout)


def overlap(one: Evidence, other: Evidence) -> bool:
    same_page = (one.file, one.page) == (other.file, other.page)
    return bool(same_page and one.box and other.box and one.box.share_inside(other.box) > 0.5)


def _is_the_date(mention: Mention, row: Values) -> bool:
    start, end = row["start"], row.get("end")
    if has_year(start) and mention.year not in (None, start.year):
        return False
    same_end = not end or (mention.end is not None and mention.end[:2] == (end.month, end.day))
    return mention.start[:2] == (start.month, start.day) and same_end
