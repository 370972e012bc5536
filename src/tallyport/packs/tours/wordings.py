"""The lines that could be part of a title, and how much each stands out."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tallyport.core.ports import Gazetteer
from tallyport.core.text import fold, squash, words_of
from tallyport.documents.lines import PageRef, TextLine, blank
from tallyport.documents.lists import BULLETS
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.documents.years import YEAR
from tallyport.packs.tours.details.airline import airlines_in
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.letterhead import Letterhead
from tallyport.packs.tours.place_names import Named, place_names
from tallyport.packs.tours.titles.lexicon import TITLE_WORDS, is_a_word, points_to_a_place
from tallyport.packs.tours.vocabulary import WORDS

_PRICE_WORDS = WORDS.regex("from_price", "per", "basis.per_person", "basis.for_two")
_FILLER = WORDS.regex(
    "price", "slogan", "heading_padding", "duration", "sharing", *WORDS.table("occupancy")
)
_NAMES_NOTHING = re.compile(f"{_PRICE_WORDS}|{_FILLER}")
_SELLING = TITLE_WORDS.pattern("addressing", "selling")
_FIRM = TITLE_WORDS.pattern("firms")
_OF_A_PRICE = WORDS.pattern("from_price", "price", "basis.per_person", *WORDS.table("occupancy"))
_NAME_LABEL = re.compile(rf"{TITLE_WORDS.regex('name_labels')}\s?:\s?(?=\w)")
_CONNECTOR = LANGUAGE.pattern("connectors")
_PRICE_LABEL = re.compile(rf"(?:{_PRICE_WORDS}|[\s/:*-])*$")
_ABOUT_MONEY = WORDS.pattern(*WORDS.table("roles"))
_RUNNING_TEXT = (DAY, "inclusions", "exclusions", "notes", "payment")
_MOST_WORDS = 14


@dataclass(frozen=True, slots=True)
class Wording:
    line: TextLine
    text: str
    """Without the durations, dates and prices on the line."""
    places: int
    kind: str | None
    """Of the place that it names, if it says nothing else."""
    is_slogan: bool
    weight: float
    is_labelled: bool = False
    """It follows a label such as "Tour name:"."""

    @property
    def is_area(self) -> bool:
        return self.kind == "area"


def wordings(flyer: Flyer, gazetteer: Gazetteer) -> list[Wording]:
    letterhead = Letterhead(flyer)
    largest = {
        page: max((line.size for line in lines if flyer.letters(line) > 3), default=0)
        for page, lines in flyer.layout.pages.items()
    }
    found = []
    for line in flyer.lines:
        if line.size < 0.9 * flyer.layout.body_size or not (text := _own_words(flyer, line)):
            continue
        # Further on, "Tour:" opens a day's outing or an option.
        is_at_the_head = line.page.index == 0 and line.box.top < 0.4 and line not in flyer.amounts
        is_labelled = bool(label := is_at_the_head and _NAME_LABEL.match(fold(text)))
        is_labelled &= flyer.sections.kind_of(line) not in _RUNNING_TEXT
        text = text[label.end() :] if label and is_labelled else text
        if (not is_labelled and _is_other_matter(flyer, line, text)) or letterhead.has(line):
            continue
        names = [named for named in place_names(line, gazetteer) if named.known]
        if not is_labelled and _is_a_field(flyer, line, names):
            continue
        # "Welcome to Japan" is a call to the reader, unless nothing on its page is larger.
        may_call = names and line.size >= largest[line.page] and not text.endswith("!")
        if (_is_a_call(text) and not may_call) or (
            line in flyer.amounts and len(text) < 12 and not names
        ):
            continue
        kind = next((named.known[0].kind for named in names if named.span.text == text), None)
        is_placed = bool(names) or points_to_a_place(line.folded)
        is_slogan = _is_a_slogan(fold(text), is_placed=is_placed)
        weight = _weight(line, text, names_a_place=is_placed) * (0.4 if is_slogan else 1)
        weight *= 3 if is_labelled else 1
        # Among typed text, what OCR finds is a logo or a sign in a photograph.
        weight *= 0.15 if line.is_ocr and flyer.layout.is_typed(line.page) else 1
        found.append(Wording(line, text, len(names), kind, is_slogan, weight, is_labelled))
    return found


def joining_words(flyer: Flyer, page: PageRef) -> list[Wording]:
    """Display type that names nothing alone, as "NEW" or "EL", but may be part of a title."""
    return [
        Wording(line, line.text, 0, None, is_slogan=False, weight=0)
        for line in flyer.layout.pages[page]
        if line.is_ocr and flyer.is_prominent(line) and not flyer.sections.is_heading(line)
        if flyer.rest[line] == line.folded and len(squash(_without_filler(line.folded))) < 3
        if any(len(word) > 1 and is_a_word(word) for word in words_of(line.text))
        if not (_is_a_call(line.text) or _OF_A_PRICE.search(line.folded))
    ]


def _is_a_field(flyer: Flyer, line: TextLine, names: list[Named]) -> bool:
    """As "Client: Ana Silva" is, and the place and date at the head of a letter."""
    if flyer.is_prominent(line) or line.line.bold:
        return False
    colon = line.text.find(":")
    is_labelled = 0 < colon < 25 and not any(named.span.end <= colon for named in names)
    return is_labelled or (bool(flyer.calendar.mentions(line)) and "," in line.text)


def _is_a_call(text: str) -> bool:
    call = WORDS.pattern("slogan").match(fold(text).lstrip('¡¿"“'))
    return bool(call and (" " in call[0] or len(call[0]) > 7 or text.endswith("!")))


def _is_a_slogan(folded: str, *, is_placed: bool) -> bool:
    """Or the name of a firm that the page does not otherwise give away."""
    if is_placed:
        return TITLE_WORDS.has("addressing", folded) and len(folded.split()) > 3
    words = words_of(folded)
    is_a_firm = 1 < len(words) < 4 and _FIRM.search(folded) and not all(map(is_a_word, words))
    is_a_cry = folded.endswith(("!", "?")) and len(words) > 2
    return bool(is_a_firm or is_a_cry or _SELLING.search(folded))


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
    lengths = [length.span for length in flyer.lengths_on.get(line, [])]
    # "2 Nights Rome, 3 Nights Venice" is a name; one length is the duration.
    spans = lengths if len(lengths) == 1 else []
    spans += [amount.span for amount in flyer.amounts.get(line, [])]
    spans += [line.span(*match.span()) for match in YEAR.finditer(line.text)]
    if dates := flyer.calendar.by_line.get(line):
        spans += [mention.span for mention in dates.mentions]
        spans += [span for span, months in dates.months if len(months) > 1]
    words = re.sub(r"\(\s*\)", "", blank(line.text, spans, " ")).split()
    text = " ".join(words).strip(" -–—|/:,.*_")
    if client := TITLE_WORDS.pattern("for_a_client").search(fold(text)):
        text = text[: client.start()].rstrip()
    if line in flyer.amounts and len(words) <= _MOST_WORDS:
        text = text[: len(_PRICE_LABEL.sub("", fold(text)))]
    return text if sum(map(str.isalpha, text)) >= 2 else ""


def _is_other_matter(flyer: Flyer, line: TextLine, text: str) -> bool:
    if flyer.sections.is_heading(line) or line.text.endswith(":"):
        return True
    if flyer.sections.kind_of(line) in _RUNNING_TEXT and not flyer.is_prominent(line):
        return True
    folded = fold(text)
    return (
        len(line.line.words) > _MOST_WORDS
        or len(squash(_without_filler(folded))) < 3
        or any(len(span.text) + 8 > len(text) for _, span in airlines_in(flyer, line))
        or (line in flyer.amounts and bool(_ABOUT_MONEY.search(folded)))
        or (text != line.text and WORDS.has("departure", folded))
        or (text != line.text and WORDS.closest("headings", folded) == "dates")
    )


def _without_filler(folded: str) -> str:
    if WORDS.has("basis.for_two", folded) and WORDS.has("categories.promo", folded):
        return folded  # A tour is named after its "buy 1 get 1".
    rest = _NAMES_NOTHING.sub("", folded)
    return rest if rest == folded else _CONNECTOR.sub("", rest)
