"""Lines that open a part of a flyer: INCLUSIONS, TRAVEL DATES, DAY 3."""

from __future__ import annotations

import re

from tallyport.core.text import fold
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.sections import Section
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.documents.years import YEAR
from tallyport.packs.tours.vocabulary import WORDS

DAY = "day"

_KINDS = [kind for kind in WORDS.keys("headings") if kind != "padding"]
_SPELT = {
    fold(word): number
    for language in WORDS.languages.values()
    for key in ("day_numbers", "day_ordinals")
    for number, word in enumerate(language.get(key, []), start=1)
}
_DAY_WORD = r"(?:day|dia|hari)"
_DAY_HEADING = re.compile(
    rf"\W*(?:{_DAY_WORD}s?[\s.:#-]*(?:ke[\s-]*)?(?P<first>\d\d?(?![\d.:]\d)|(?:{'|'.join(_SPELT)})\b)[°o]?(?![a-z]{{1,2}}\b)"
    rf"(?:\s?(?:[&+,-]|{LANGUAGE.regex('date_list', 'date_range')})\s?{_DAY_WORD}?\s?(?P<last>\d\d?)(?![\d:./]))?"
    rf"|(?P<ordinal>\d\d?(?=\s?(?:st|nd|rd|th|er|ro|do|to|[o°]))|{'|'.join(WORDS.phrases('day_ordinals'))})"
    rf"\s?(?:st|nd|rd|th|er|ro|do|to|[o°])?\.?\s?{_DAY_WORD}\b)"
)


def find_heading(line: TextLine) -> Section | None:
    if match := _DAY_HEADING.match(line.folded):
        # "day 2" at the start of a wrapped sentence heads nothing.
        if not line.text.lstrip()[0].islower() or len(line.text) < 8:
            return Section(DAY, line.span(0, match.end()))
    label, colon, _ = line.folded.partition(":")
    if len(label) > 45 or (line.text[0].islower() and not colon and len(line.line.words) > 1):
        return None
    if line.text[0].islower() and line.text.endswith((".", ",")):
        return None
    bare = re.sub(r"\(.*?\)", " ", YEAR.sub(" ", label))
    for text in (bare, *_unpadded(bare)):
        for kind in _KINDS:
            if WORDS.resembles(f"headings.{kind}", text):
                return Section(kind, line.span(0, len(label + colon)))
    return None


def day_numbers(heading: Span) -> range:
    """The days that a day heading covers: "Day 10 & 11" is two."""
    match = _DAY_HEADING.match(heading.line.folded)
    assert match
    printed = match["first"] or match["ordinal"]
    first = _SPELT.get(printed) or int(printed)
    last = int(match["last"] or first)
    is_date = (
        re.match(r"\s?(?:de )?[a-z]{3}", heading.line.folded[match.end() :]) and last > first + 1
    )
    return range(first, (last if first < last <= first + 5 and not is_date else first) + 1)


def _unpadded(text: str) -> list[str]:
    """With its leading padding words taken off one by one, then with none left at all."""
    padding = WORDS.pattern("headings.padding")
    return [
        *(
            text[match.end() :]
            for match in padding.finditer(text)
            if not padding.sub("", text[: match.start()]).strip(" *•-¿")
        ),
        padding.sub(" ", text),
    ]
