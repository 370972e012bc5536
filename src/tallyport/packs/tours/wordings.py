"""The lines that could be part of a title, and how much each stands out."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tallyport.core.ports import Gazetteer
from tallyport.core.text import fold, squash
from tallyport.documents.lines import TextLine, blank
from tallyport.documents.lists import BULLETS
from tallyport.documents.years import YEAR
from tallyport.packs.tours.details.airline import airlines_in
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.letterhead import Letterhead
from tallyport.packs.tours.place_names import place_names
from tallyport.packs.tours.vocabulary import WORDS

_NAMES_NOTHING = WORDS.pattern(
    "from_price", "price", "basis.per_person", "basis.for_two", "slogan", "heading_padding"
)
_RUNNING_TEXT = (DAY, "inclusions", "exclusions", "notes", "payment")
_MOST_WORDS = 14


@dataclass(frozen=True, slots=True)
class Wording:
    line: TextLine
    text: str
    """Without the durations, dates and prices on the line."""
    places: int
    is_area: bool
    weight: float


def wordings(flyer: Flyer, gazetteer: Gazetteer) -> list[Wording]:
    letterhead = Letterhead(flyer)
    found = []
    for line in flyer.lines:
        if line.size < 0.9 * flyer.layout.body_size or not (text := _own_words(flyer, line)):
            continue
        if _is_other_matter(flyer, line, text) or letterhead.has(line):
            continue
        names = [named for named in place_names(line, gazetteer) if named.known]
        is_area = any(n.known[0].kind == "area" and n.span.text == text for n in names)
        weight = _weight(line, text, names_a_place=bool(names))
        # Among typed text, what OCR finds is a logo or a sign in a photograph.
        weight *= 0.15 if line.is_ocr and flyer.layout.is_typed(line.page) else 1
        found.append(Wording(line, text, len(names), is_area, weight))
    return found


def _weight(line: TextLine, text: str, *, names_a_place: bool) -> float:
    factors = (
        (names_a_place, 1.5),
        (WORDS.has("tour", line.folded), 1.25),
        (line.line.bold, 1.1),
        (line.span().confidence < 0.5 and not names_a_place, 0.5),
        (len(squash(text)) < 4, 0.4),
        (len(text) > 45, 0.7),
        (text[0] in BULLETS, 0.4),
        (not line.is_ocr and (text[0].islower() or line.text.endswith((".", ","))), 0.6),
    )
    weight = line.size
    for applies, factor in factors:
        weight *= factor if applies else 1
    return weight


def _own_words(flyer: Flyer, line: TextLine) -> str:
    lengths = [length.span for length in flyer.lengths if length.span.line is line]
    # "2 Nights Rome, 3 Nights Venice" is a name; one length is the duration.
    spans = lengths if len(lengths) == 1 else []
    spans += [amount.span for amount in flyer.amounts.get(line, [])]
    spans += [line.span(*match.span()) for match in YEAR.finditer(line.text)]
    if dates := flyer.calendar.by_line.get(line):
        spans += [mention.span for mention in dates.mentions]
        spans += [span for span, months in dates.months if len(months) > 1]
    words = re.sub(r"\(\s*\)", "", blank(line.text, spans, " ")).split()
    text = " ".join(words).strip(" -–—|/:,.*_")
    return text if sum(map(str.isalpha, text)) >= 2 else ""


def _is_other_matter(flyer: Flyer, line: TextLine, text: str) -> bool:
    if flyer.sections.is_heading(line) or line.text.endswith(":"):
        return True
    if flyer.sections.kind_of(line) in _RUNNING_TEXT and not flyer.is_prominent(line):
        return True
    folded = fold(text)
    call = WORDS.pattern("slogan").match(folded.lstrip('¡¿"“'))
    return (
        len(line.line.words) > _MOST_WORDS
        or len(squash(_NAMES_NOTHING.sub("", folded))) < 3
        or bool(call and (" " in call[0] or len(call[0]) > 7 or text.endswith("!")))
        or any(len(span.text) + 8 > len(text) for _, span in airlines_in(flyer, line))
        or (line in flyer.amounts and len(text) < 12)
        or (text != line.text and WORDS.has("departure", folded))
    )
