"""Lines that open a part of a flyer: INCLUSIONS, TRAVEL DATES, DAY 3."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tallyport.documents.lines import Span, TextLine
from tallyport.documents.sections import Section
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.documents.years import YEAR
from tallyport.packs.tours.vocabulary import WORDS

DAY = "day"

_SPELT = WORDS.numbered("day_numbers", "day_ordinals") | {"i": 1, "l": 1}
_SLIPS = str.maketrans({"y": "[yv]", "i": "[il1]"})
_DAY = f"(?:{'|'.join(WORDS.phrases('day'))})".translate(_SLIPS)
_INITIAL = rf"(?:{'|'.join(WORDS.phrases('day_initials'))})(?=-?\d\d?(?:$|[\s:.|]))"
_NTH = f"(?:{'|'.join(WORDS.phrases('nth'))})"
_WORD = f"(?:{'|'.join(_SPELT)})"
_NUMBER_LAST = (
    rf"(?:{_DAY}s?|{_INITIAL})[\s.:#-]*(?:{_NTH}[\s-]*|o(?=\d))?"
    rf"(?P<first>\d\d?(?![\d.:]?\d)|{_WORD}\b)(?:°|o\b)?(?!o?[a-z]{{1,2}}\b)"
    rf"(?:\s?(?:[&+,-]|{LANGUAGE.regex('date_list', 'date_range')})\s?{_DAY}?\s?"
    r"(?P<last>\d\d?)(?![\d./]|:\d))?"
)
_ORDINAL = rf"\d\d?(?=\s?(?:°|{LANGUAGE.regex('ordinals')}))|{WORDS.regex('day_ordinals')}"
# "3 Day Tour" is a length, and "3 DIA," the third day.
_CARDINAL = rf"\d\d?(?=\s?{_DAY}\s?[.,:]|\s?{WORDS.regex('nth_day')}(?!\s?[\d/]| de ))"
_NUMBER_FIRST = rf"(?P<nth>{_ORDINAL}|{_CARDINAL})\s?(?:°|[a-z]{{1,2}})??\.?\s?{_DAY}\b"
_DAY_HEADING = re.compile(rf"\W*(?:{_NUMBER_LAST}|{_NUMBER_FIRST})")
_PADDING = WORDS.pattern("heading_padding")


def find_heading(line: TextLine) -> Section | None:
    # A small letter starts the second line of a sentence more often than a heading.
    wrapped = line.text[0].islower() and (" " in line.text or line.text.endswith((".", ",")))
    if (match := _DAY_HEADING.match(line.folded)) and not (wrapped and len(line.text) > 7):
        return Section(DAY, line.span(0, match.end()))
    label, colon, _ = line.folded.partition(":")
    if len(label) > 45 or (wrapped and not colon):
        return None
    for text in _without_padding(re.sub(r"\(.*?\)", " ", YEAR.sub(" ", label))):
        if kind := WORDS.closest("headings", text):
            tentative = not colon and kind not in ("inclusions", "exclusions")
            return Section(kind, line.span(0, len(label + colon)), tentative)
    return None


def day_numbers(heading: Span) -> range:
    """The days that a day heading covers: "Day 10 & 11" is two, "Day 1 - 12 Nov" is one."""
    match = _DAY_HEADING.match(heading.line.folded)
    assert match
    printed = match["first"] or match["nth"]
    first = _SPELT.get(printed) or int(printed)
    last = int(match["last"] or first)
    before_a_word = re.match(r"\s?[a-z]", heading.line.folded[match.end() :])
    return range(
        first, (last if first < last <= first + (1 if before_a_word else 5) else first) + 1
    )


def _without_padding(text: str) -> Iterator[str]:
    """As it is, then with one leading padding word fewer at a time, then with none anywhere."""
    yield text
    rest = text.lstrip(" *•-¿")
    while match := _PADDING.match(rest):
        yield (rest := rest[match.end() :].lstrip())
    yield _PADDING.sub(" ", text)
