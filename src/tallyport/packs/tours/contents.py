"""What the price includes and leaves out, the hotels, and the charges beside the price."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.text import fold
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.lists import Item, list_items
from tallyport.packs.tours.amount_roles import Placed
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.money import currency_beside
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

_NAME = r"[A-Z][\w'’&.-]*(?: (?:[A-Z\d*][\w'’&.*-]*|and|by|de|la|of|&)){1,7}"


def read_lists(flyer: Flyer, placed: list[Placed], draft: Draft) -> None:
    fares = {entry.amount.span.line for entry in placed if entry.role in ("adult", "deposit")}
    for name in ("inclusions", "exclusions"):
        lists = [
            list_items(_until_other_matter(part.body, fares)) for part in flyer.sections.named(name)
        ]
        if name == "inclusions" and not any(lists):
            lists = [_unheaded_services(flyer)]
        # A cover repeats the list of the details page in short.
        items = max(lists, key=lambda items: sum(len(item.text) for item in items), default=[])
        spans = (span.evidence() for item in items for span in item.spans)
        draft.put(name, [item.text for item in items], spans)


def read_hotels(flyer: Flyer, draft: Draft) -> None:
    named = re.compile(
        rf"(?i:hotels?|hoteles)\s?:\s?({_NAME})|({_NAME})\W*(?i:{WORDS.regex('similar')})"
    )
    hotels: dict[str, Span] = {}
    for line in flyer.lines:
        for match in named.finditer(line.text):
            span = line.span(*match.span(1 if match[1] else 2))
            name = re.sub(r"[\s*\d.-]*(?i:stars?|or|or similar)?$", "", span.text)
            if len(WORDS.pattern("lodging", "hotel").sub("", fold(name)).strip()) > 3:
                hotels.setdefault(name, span)
    draft.put("hotels", list(hotels), (span.evidence() for span in hotels.values()))


def read_charges(flyer: Flyer, placed: list[Placed], draft: Draft) -> None:
    price, own = draft.values.get("price_from"), draft.values.get("currency")
    fees, fee_evidence = [], []
    for entry in placed:
        amount, label = entry.amount, entry.label.split(" | ")[0]
        currency = currency_beside(amount, price_currency=own, country=flyer.sender.country)
        if amount.doubtful:
            continue
        if entry.role == "fee" and (wording := _compulsory_label(entry)):
            fees.append({"label": wording, "amount": amount.value, "currency": currency})
            fee_evidence.append(amount.span.evidence())
        name = {
            "child": "child_fare",
            "deposit": "deposit",
            "single_supplement": "single_supplement",
        }.get(entry.role)
        if not name or currency != own or name in draft.values:
            continue
        is_reduction = name == "child_fare" and WORDS.pattern("less", "roles.discount").search(
            label
        )
        if not is_reduction:
            draft.put(name, amount.value, [amount.span.evidence()])
        elif price:
            draft.put(
                name,
                price - amount.value,
                [amount.span.evidence(), *draft.evidence["price_from"][:1]],
            )
    draft.put("fees", fees, fee_evidence)


def _compulsory_label(entry: Placed) -> str | None:
    """The clause that the amount stands in, which also says whether it is per day or per head."""
    span = entry.amount.span
    breaks = [m.span() for m in re.finditer(r"[,;|•](?!\d)", span.line.text)]
    start = max((end for _, end in breaks if end <= span.start), default=0)
    end = min((start for start, _ in breaks if start >= span.end), default=None)
    clause = span.line.text[start:end].strip(" *-.")
    return clause if WORDS.has("compulsory", fold(clause)) else None


def _until_other_matter(rows: list[Span], fares: set[TextLine]) -> list[Span]:
    for at, row in enumerate(rows):
        opening = row.line.folded.lstrip("* ")[:12]
        is_fare = row.line in fares or (
            first_kind("roles", opening) in ("child", "infant") and ":" in row.text
        )
        if is_fare or CONTACT.search(row.line.folded):
            return rows[:at]
    return rows


def _unheaded_services(flyer: Flyer) -> list[Item]:
    """A paragraph such as "Flight + 7 nights + transfers" needs no heading."""
    for line in flyer.lines:
        if " + " in line.text and not flyer.sections.of(line):
            rows = [line]
            while (below := flyer.layout.below(rows[-1], reach=0.8)) and not flyer.sections.of(
                below
            ):
                rows.append(below)
            text = " ".join(row.folded for row in rows)
            if text.count(" + ") >= 2 and len(WORDS.pattern("services").findall(text)) >= 2:
                return list_items([row.span() for row in rows])
    return []
