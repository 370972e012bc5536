"""The advertised price, its currency and its basis."""

from __future__ import annotations

import re
from dataclasses import replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tallyport.documents.currencies import MARKS
from tallyport.documents.lines import Span
from tallyport.packs.tours.amount_roles import ADULT, DATED, UNPLACED, Placed
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.money import currencies_of, currency_beside, is_plausible
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_GROUP = re.compile(
    rf"(?:{WORDS.regex('minimum')}\D{{0,6}}(\d\d?)\+?|(?<![\d-])(\d\d?)\+)\s?{WORDS.regex('group_size')}"
)
# An amount with no role matters when it is large enough to be the price itself.
_COULD_BE_A_PRICE = 0.25


def read_price(flyer: Flyer, placed: list[Placed], draft: Draft) -> list[Span]:
    """Returns where the chosen price is printed."""
    fares = _fares(flyer, placed, draft)
    lowest = min(fares, key=lambda fare: fare.amount.value, default=None)
    same = [fare for fare in fares if lowest and fare.amount.value == lowest.amount.value]
    same.sort(
        key=lambda fare: (not fare.headline, fare.amount.doubtful, -fare.amount.span.line.size)
    )
    draft.candidates += [
        Candidate(
            "price_from",
            f"{entry.amount.value:f}",
            entry.role,
            entry in same,
            entry.amount.span.evidence(),
        )
        for entry in placed
    ]
    if not same:
        return []
    chosen = same[0]
    draft.put("price_from", chosen.amount.value, (fare.amount.span.evidence() for fare in same))
    _read_basis(flyer, draft, same)
    _prove(draft, same)
    _doubt_rivals(flyer, placed, draft, chosen, fares)
    return [fare.amount.span for fare in same if not fare.amount.doubtful] or [chosen.amount.span]


def _fares(flyer: Flyer, placed: list[Placed], draft: Draft) -> list[Placed]:
    """The adult prices in the leading one's currency, which is noted on the way."""
    fares = [entry for entry in placed if entry.role in (ADULT, DATED) and not entry.amount.added]
    fares = fares or [entry for entry in placed if entry.role == UNPLACED and entry.amount.mark]
    days = draft.values.get("days") or draft.values.get("nights")
    marks = {entry.amount.mark for entry in placed if entry.amount.mark}
    named = {MARKS[mark][0] for mark in marks if len(MARKS[mark]) == 1}
    named |= {
        code
        for line in flyer.lines
        for code in re.findall(r"\b[A-Z]{3}\b", line.text)
        if code.lower() in MARKS and len(line.text) < 45
    }

    def options(fare: Placed) -> list[str]:
        return currencies_of(
            fare.amount, country=flyer.sender.country, days=days, named=sorted(named)
        )

    def rank(fare: Placed) -> tuple[bool, bool, bool, float]:
        believable = any(is_plausible(fare.amount.value, code, days=days) for code in options(fare))
        return believable, fare.headline, bool(fare.amount.mark), fare.amount.span.line.size

    lead = max(fares, key=rank, default=None)
    if lead is None:
        return []
    codes = options(lead)
    at = lead.amount.span.evidence()
    rule = None if lead.amount.mark else "the partner's or the flyer's usual currency"
    draft.put("currency", codes[0] if codes else None, [replace(at, rule=rule)])
    if len(codes) > 1 or (codes and not lead.amount.mark):
        could_be = " or ".join(codes[:3])
        message = f'"{at.text}" does not show its currency; it could be {could_be}. Confirm it.'
        draft.doubt("unclear_currency", "currency", message, at)
    return [
        fare
        for fare in fares
        if fare is lead
        or (
            _currency(flyer, fare, draft) == draft.values.get("currency")
            # A tenth of the headline is a misplaced fee or a misread figure, not a fare.
            and fare.amount.value >= lead.amount.value * 2 / 5
            and not (fare.amount.doubtful and not lead.amount.doubtful)
        )
    ]


def _currency(flyer: Flyer, entry: Placed, draft: Draft) -> str | None:
    own = draft.values.get("currency")
    return currency_beside(entry.amount, price_currency=own, country=flyer.sender.country)


def _read_basis(flyer: Flyer, draft: Draft, same: list[Placed]) -> None:
    def stated(table: str) -> dict[str, Evidence]:
        return {
            kind: replace(fare.amount.span.evidence(), rule=f'labelled "{part.strip(" #")}"')
            for fare in reversed(same)
            for part in [
                next(
                    (
                        p
                        for p in fare.label.split(" | ")
                        if first_kind(table, _without_counts(p, table))
                    ),
                    "",
                )
            ]
            if (kind := first_kind(table, _without_counts(part, table)))
        }

    bases, sharing = stated("basis"), stated("occupancy")
    if not bases and sharing:
        bases = {"per_person": replace(next(iter(sharing.values())), rule="priced by room share")}
    if not bases:
        bases = _basis_of_all_prices(flyer)
    for name, found in (("price_basis", bases), ("occupancy", sharing)):
        if found:
            draft.put(name, next(reversed(found)), found.values())
    at = same[0].amount.span.evidence()
    if len(bases) != 1 or "per_group" in bases:
        message = f'it is not clear whether "{at.text}" is for one person, for two or for a group. Confirm it.'
        draft.doubt("unclear_basis", "price_basis", message, at)
    for fare in same:
        if match := _GROUP.search(fare.label):
            draft.put("group_size", int(match[1] or match[2]), [fare.amount.span.line.evidence()])
            break


def _without_counts(label: str, table: str) -> str:
    """ "Minimum of 5 pax" says how many must go, not whom the price pays for."""
    return _GROUP.sub(" ", label) if table == "basis" else label


def _basis_of_all_prices(flyer: Flyer) -> dict[str, Evidence]:
    """From a statement such as "Rates are per person"."""
    statement = re.compile(rf"{WORDS.regex('price')}.{{0,16}}(?:per|por|/)\s?[a-z]+")
    return {
        kind: line.evidence()
        for line in flyer.lines
        if line not in flyer.amounts and (match := statement.search(line.folded))
        if (kind := first_kind("basis", match[0])) and not first_kind("roles", match[0])
    }


def _prove(draft: Draft, same: list[Placed]) -> None:
    chosen, at = same[0], same[0].amount.span.evidence()
    days = draft.values.get("days") or draft.values.get("nights")
    travellers = 2 if draft.values.get("price_basis") == "for_two" else 1
    label = WORDS.pattern("from_price", "price", "basis.per_person", "basis.for_two")
    if words := next(filter(None, (label.search(fare.label) for fare in same)), None):
        draft.prove("price_from", f'labelled "{words[0]}"')
    elif "occupancy" in draft.values:
        draft.prove("price_from", "labelled with its room share")
    else:
        message = f'nothing labels "{at.text}" as the price of the tour. Confirm it.'
        draft.doubt("unlabelled_price", "price_from", message, at)
    if currency := draft.values.get("currency"):
        if is_plausible(chosen.amount.value / travellers, currency, days=days):
            draft.prove("price_from", "a plausible size for its currency and duration")
        else:
            message = f'"{at.text}" is not a believable price for this tour. Check its digits.'
            draft.doubt("implausible_price", "price_from", message, at)
    if all(fare.amount.doubtful for fare in same):
        message = f'"{at.text}" has doubtful characters; it was taken as {chosen.amount.value:f}. Check it.'
        draft.doubt("doubtful_number", "price_from", message, at)


def _doubt_rivals(
    flyer: Flyer, placed: list[Placed], draft: Draft, chosen: Placed, fares: list[Placed]
) -> None:
    price = chosen.amount.value
    headlined = any(fare.headline and fare.amount.value == price for fare in fares)
    for entry in placed:
        at = entry.amount.span.evidence()
        if entry.amount.value == price or entry.amount.added:
            continue
        is_fare = entry.role in (ADULT, DATED)
        sizeable = entry.amount.value >= price * type(price)(str(_COULD_BE_A_PRICE))
        foreign = _currency(flyer, entry, draft) != draft.values.get("currency")
        explained = (
            entry.role == DATED
            or _GROUP.search(entry.label)
            or first_kind("occupancy", entry.label)
        )
        if (
            entry.headline
            and not (headlined and explained)
            or (is_fare and not explained and (entry in fares or foreign))
        ):
            message = f'"{at.text}" is also printed as the price, against "{chosen.amount.span.text}". Say which is right.'
            draft.doubt("rival_price", "price_from", message, at)
        elif (entry.role == UNPLACED or (is_fare and entry not in fares)) and (sizeable or foreign):
            message = f'it is not clear what "{at.text}" is for. Check that it is not the price.'
            draft.doubt("unplaced_amount", "price_from", message, at)
