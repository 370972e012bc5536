"""The reasons to believe the chosen price, and those not to."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.currency import currency_beside, is_plausible
from tallyport.packs.tours.prices.labels import GROUP_SIZE
from tallyport.packs.tours.prices.roles import DATED, PART_PAYMENTS, UNPLACED, Placed
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

_PRICE_LABEL = WORDS.pattern(
    "from_price", "price", "basis.per_person", "basis.for_two", *WORDS.table("occupancy")
)
_LOOSE_DIGITS = re.compile(r"\d[.,]\d{3}|(?<!\d)(?!20[1-4]\d)\d{3}")


def weigh_price(
    flyer: Flyer, placed: list[Placed], fares: list[Placed], printings: list[Placed], draft: Draft
) -> None:
    _weigh_label(printings, draft)
    _weigh_digits(printings, draft)
    chosen = printings[0]
    for entry in placed:
        if entry.amount.value != chosen.amount.value and not entry.amount.added:
            _doubt_other_amount(flyer, entry, chosen, draft, comparable=entry in fares)
    _doubt_unread_figures(flyer, chosen, draft)


def _weigh_label(printings: list[Placed], draft: Draft) -> None:
    at = printings[0].amount.span.evidence()
    labels = " | ".join(fare.label.text for fare in printings)
    if not (words := _PRICE_LABEL.search(labels)):
        message = f'nothing labels "{at.text}" as the price of the tour. Confirm it.'
        draft.doubt("unlabelled_price", "price_from", message, at)
    elif part := WORDS.pattern(*(f"roles.{role}" for role in PART_PAYMENTS)).search(labels):
        message = f'"{at.text}" stands beside "{part[0]}". Confirm that it is the whole price.'
        draft.doubt("unlabelled_price", "price_from", message, at)
    else:
        draft.prove("price_from", f'labelled "{words[0]}"')


def _weigh_digits(printings: list[Placed], draft: Draft) -> None:
    amount = printings[0].amount
    at = amount.span.evidence()
    travellers = 2 if draft.values.get("price_basis") == "for_two" else 1
    if is_plausible(amount.value / travellers, draft.values["currency"], draft):
        draft.prove("price_from", "a plausible size for its currency and duration")
    else:
        message = f'"{at.text}" is not a believable price for this tour. Check its digits.'
        draft.doubt("implausible_price", "price_from", message, at)
    if all(fare.amount.doubtful for fare in printings):
        message = f'"{at.text}" has doubtful characters and was taken as {amount.value}. Check it.'
        draft.doubt("doubtful_number", "price_from", message, at)


def _doubt_other_amount(
    flyer: Flyer, entry: Placed, chosen: Placed, draft: Draft, *, comparable: bool
) -> None:
    at = entry.amount.span.evidence()
    foreign = currency_beside(flyer, entry.amount, draft) != draft.values["currency"]
    # A dearer fare is no rival if it says what it is dearer for.
    explained = entry.role == DATED or any(_conditions(entry))
    if entry.headline:
        is_rival = not (chosen.headline and explained) or _conditions(entry) == _conditions(chosen)
    else:
        is_rival = entry.is_fare and not explained and (comparable or foreign)
    has_no_role = entry.role == UNPLACED or (entry.is_fare and not comparable)
    if is_rival:
        both = f'"{at.text}" and "{chosen.amount.span.text}"'
        message = f"{both} are both printed as the price. Say which is right."
        draft.doubt("rival_price", "price_from", message, at)
    elif has_no_role and (foreign or 4 * entry.amount.value >= chosen.amount.value):
        message = f'it is not clear what "{at.text}" is for. Check that it is not the price.'
        draft.doubt("unplaced_amount", "price_from", message, at)


def _conditions(fare: Placed) -> tuple[str | None, str | None]:
    group = GROUP_SIZE.search(fare.label.text)
    sharing = (first_kind("occupancy", part) for part in fare.label.parts)
    return group[0] if group else None, next(filter(None, sharing), None)


def _doubt_unread_figures(flyer: Flyer, chosen: Placed, draft: Draft) -> None:
    """Figures set larger than the price that was found are likely to be the real one."""
    price_line = chosen.amount.span.line
    for line in flyer.lines:
        larger = line.is_ocr and line.size > 1.2 * price_line.size and flyer.is_prominent(line)
        if larger and _LOOSE_DIGITS.search(flyer.rest[line]) and not CONTACT.search(line.folded):
            message = f'"{line.text}" was not understood. Check that it is not the price.'
            draft.doubt("unplaced_amount", "price_from", message, line.evidence())
