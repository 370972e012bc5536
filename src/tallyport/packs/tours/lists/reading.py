"""The items of each list, from wherever on the page they stand."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.lists import Item, ends_open, list_items
from tallyport.documents.sections import Section
from tallyport.documents.stacks import Stack
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.lists.columns import Columns
from tallyport.packs.tours.lists.openers import INCLUSIONS, LISTS, openers
from tallyport.packs.tours.prices.roles import ADULT, Placed
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

_OTHER_FARES = ("child", "infant", "option")
_LEAST_CAPTIONS = 3
_LONGEST_CAPTION = 24


def read_lists(flyer: Flyer, placed: list[Placed], draft: Draft) -> None:
    fares = {entry.amount.span.line for entry in placed if entry.role in (ADULT, "deposit")}
    sections = openers(flyer)
    columns = Columns(flyer, sections, fares)
    found = [(section.kind, _items_under(section, columns, fares)) for section in sections]
    for name in LISTS:
        lists = [items for kind, items in found if kind == name and items]
        if name == INCLUSIONS and not lists:
            lines = [line for line in flyer.lines if line.page not in columns.programme_pages]
            lists = [_sum_of_services(flyer, lines) or _items_in(columns.unheaded())]
        # A cover repeats the list of the details page in short.
        items = max(lists, key=lambda items: sum(len(item.text) for item in items), default=[])
        spans = (span.evidence() for item in items for span in item.spans)
        draft.put(name, [item.text for item in items], spans)


def _items_under(section: Section, columns: Columns, fares: set[TextLine]) -> list[Item]:
    own = list_items(_until_other_matter(section.body, fares), is_item=_names_a_service)
    lines = dict.fromkeys(span.line for item in own for span in item.spans)
    lines.pop(section.heading.line, None)
    return own + _items_in(columns.more_of(section, list(lines)))


def _items_in(stacks: Sequence[Stack]) -> list[Item]:
    are_captions = len(stacks) >= _LEAST_CAPTIONS and all(
        stack.is_centred
        and len(stack.lines) <= 3
        and all(len(line.text) <= _LONGEST_CAPTION for line in stack.lines)
        for stack in stacks
    )
    rows = [[line.span() for line in stack.lines] for stack in stacks]
    if are_captions:
        return [Item(" ".join(span.text for span in spans), tuple(spans)) for spans in rows]
    return [item for spans in rows for item in list_items(spans, is_item=bool)]


def _names_a_service(row: Span) -> bool:
    return WORDS.pattern("services", "extras").search(row.line.folded) is not None


def _until_other_matter(rows: list[Span], fares: set[TextLine]) -> list[Span]:
    for at, row in enumerate(rows):
        text = row.line.folded
        opens_a_fare = ":" in text and first_kind("roles", text[:12]) in _OTHER_FARES
        carries_on = row.text[0].islower() or (at > 0 and ends_open(rows[at - 1].text))
        opens_a_topic = at > 0 and text.rstrip(" •").endswith(":") and text[0].isalpha()
        if row.line in fares or opens_a_fare or CONTACT.search(text):
            return rows[:at]
        if opens_a_topic and not carries_on:
            return rows[:at]
    return rows


def _sum_of_services(flyer: Flyer, lines: Sequence[TextLine]) -> list[Item]:
    """A paragraph such as "Flight + 7 nights + transfers" needs no heading."""
    tried: set[TextLine] = set()
    for line in lines:
        rows: list[TextLine] = []
        row = line if " + " in line.text and line not in tried else None
        while row and not flyer.sections.of(row):
            rows.append(row)
            row = flyer.layout.below(row, reach=0.8)
        tried.update(rows)
        text = " ".join(row.folded for row in rows)
        if text.count(" + ") >= 2 and len(WORDS.pattern("services").findall(text)) >= 2:
            return list_items([row.span() for row in rows])
    return []
