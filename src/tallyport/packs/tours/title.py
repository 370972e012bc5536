"""The name of the tour."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.core.ports import Gazetteer
from tallyport.core.text import fold, squash
from tallyport.documents.lines import TextLine, blank
from tallyport.documents.years import YEAR
from tallyport.packs.tours.airline import airlines_in
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.letterhead import Letterhead
from tallyport.packs.tours.place_names import place_names
from tallyport.packs.tours.vocabulary import WORDS

_LABELS = ("from_price", "basis.per_person", "basis.for_two", "slogan", "price", "headings.padding")
_MOST_WORDS = 14


@dataclass(frozen=True, slots=True)
class Wording:
    """A line that could be part of a title, without the durations, dates and prices in it."""

    line: TextLine
    text: str
    places: int
    weight: float


def wordings(flyer: Flyer, gazetteer: Gazetteer) -> list[Wording]:
    letterhead = Letterhead(flyer)
    found = []
    for line in flyer.lines:
        if line.size < 0.9 * flyer.layout.body_size or not (text := _own_words(flyer, line)):
            continue
        if _is_other_matter(flyer, line, text) or letterhead.has(line):
            continue
        places = sum(bool(named.known) for named in place_names(line, gazetteer))
        weight = (
            line.size * (1.5 if places else 1) * (1.25 if WORDS.has("tour", line.folded) else 1)
        )
        weight *= (1.1 if line.line.bold else 1) * (
            0.5 if line.span().confidence < 0.5 and not places else 1
        )
        found.append(Wording(line, text, places, weight * min(1, len(squash(text)) / 4) ** 2))
    return found


def read_title(flyer: Flyer, options: list[Wording], draft: Draft) -> list[TextLine]:
    """Returns the lines of the title and its subtitle."""
    first_page = [option for option in options if option.line.page == options[0].line.page]
    if not first_page:
        return []
    blocks = {
        option: _block(option, first_page)
        for option in sorted(first_page, key=lambda o: -o.weight)[:6]
    }
    lead = max(blocks, key=lambda option: _score(flyer, option, blocks[option], options))
    title = [option for option in blocks[lead] if not _is_subtitle(option, lead)]
    subtitle = [option for option in blocks[lead] if option not in title]
    draft.candidates += [
        Candidate("title", option.text, "headline", option in title, option.line.evidence())
        for option in blocks
    ]
    for name, parts in (("title", title), ("subtitle", subtitle)):
        text = " ".join(_best_spelling(part, options) for part in parts).strip(" +&-–|•")
        draft.put(name, text, (part.line.evidence() for part in parts))
    return [option.line for option in blocks[lead]]


def _own_words(flyer: Flyer, line: TextLine) -> str:
    lengths = [length for length in flyer.lengths if length.span.line is line]
    spans = [length.span for length in lengths if len(lengths) == 1]
    spans += [amount.span for amount in flyer.amounts.get(line, [])]
    spans += [line.span(*match.span()) for match in YEAR.finditer(line.text)]
    if dates := flyer.calendar.by_line.get(line):
        spans += [mention.span for mention in dates.mentions]
        spans += [span for span, months in dates.months if len(months) > 1]
    text = re.sub(r"\(\s*\)", "", " ".join(blank(line.text, spans, " ").split())).strip(
        " -–—|/:,.*•_"
    )
    return text if sum(map(str.isalpha, text)) >= 2 else ""


def _is_other_matter(flyer: Flyer, line: TextLine, text: str) -> bool:
    folded = fold(text)
    section = flyer.sections.kind_of(line)
    if flyer.sections.is_heading(line) and not (section == "itinerary" and len(text) > 20):
        return True
    if section in (DAY, "inclusions", "exclusions", "notes", "payment") and not flyer.is_prominent(
        line
    ):
        return True
    only_labels = len(squash(WORDS.pattern(*_LABELS).sub("", folded))) < 3
    call = WORDS.pattern("slogan").match(folded.lstrip('¡¿"“'))
    is_call = bool(call and (" " in call[0] or len(call[0]) > 7 or text.endswith("!")))
    is_carrier = any(len(span.text) + 8 > len(text) for _, span in airlines_in(line))
    is_label = text != line.text and (line in flyer.amounts or WORDS.has("departure", folded))
    return (
        only_labels
        or is_call
        or is_carrier
        or is_label
        or len(line.line.words) > _MOST_WORDS
        or line.text.endswith(":")
    )


def _block(lead: Wording, options: list[Wording]) -> list[Wording]:
    """The lead and the lines set close around it, in reading order."""
    least = lead.line.size * (0.26 if lead.line.is_ocr else 0.8)
    free = [o for o in options if o is not lead and least <= o.line.size <= 1.7 * lead.line.size]
    block = [lead]
    while joining := [o for o in free if any(_touches(o.line, member.line) for member in block)]:
        block += joining
        free = [option for option in free if option not in joining]
        if len(block) > 6:
            break
    block.sort(key=lambda option: option.line.box.centre_y)
    rows: list[list[Wording]] = []
    for option in block:
        level = rows and option.line.box.shared_height(rows[-1][0].line.box) > 0.6 * max(
            option.line.box.height, rows[-1][0].line.box.height
        )
        rows[-1].append(option) if level else rows.append([option])
    return [option for row in rows for option in sorted(row, key=lambda o: o.line.box.left)]


def _touches(one: TextLine, other: TextLine) -> bool:
    smaller = min(one, other, key=lambda line: line.size)
    across, down = one.box.shared_width(other.box), one.box.shared_height(other.box)
    if down > 0.6 * max(one.box.height, other.box.height):
        return -across < 2 * smaller.em and smaller.size > 0.03
    alike = smaller.size > 0.8 * max(one.size, other.size)
    return (
        across > 0.4 * min(one.box.width, other.box.width)
        and -down < (0.8 if alike else 0.5) * smaller.size
        or (alike and across > 0 and down > 0)
    )


def _score(flyer: Flyer, lead: Wording, block: list[Wording], options: list[Wording]) -> float:
    letters = squash(lead.text)
    repeated = len(letters) > 3 and any(
        option.line.page != lead.line.page
        and letters in squash(option.text)
        and flyer.is_prominent(option.line)
        for option in options
    )
    near = flyer.layout.around(lead.line, x=0, y=2)
    by_duration = any(
        length.span.line in (lead.line, *near) and length.is_pair for length in flyer.lengths
    )
    # A continent names a whole range of tours.
    words = sum(len(option.text.split()) for option in block)
    return (
        lead.weight
        * (1.2 if repeated else 1)
        * (1.3 if by_duration else 1)
        * (1 + 0.08 * min(words, 5))
    )


def _is_subtitle(option: Wording, lead: Wording) -> bool:
    if option.line.size >= 0.7 * lead.line.size:
        return False
    is_route = (
        len(re.findall(r"[•·|,]|\s[-–]\s|(?<=\w)-(?=[A-Z])", option.text)) >= 2
        or option.places >= 3
    )
    repeats = squash(lead.text) in squash(option.text)
    return (
        is_route
        or repeats
        or len(option.text.split()) > 4
        and option.line.box.top > lead.line.box.top
        or bool(WORDS.pattern("origin").match(fold(option.text)))
    )


def _best_spelling(part: Wording, options: list[Wording]) -> str:
    """OCR drops the spaces of tightly set type; another page may have them."""
    same = [option.text for option in options if squash(option.text) == squash(part.text)]
    return max([part.text, *same], key=lambda text: text.count(" "))
