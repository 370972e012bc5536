"""The reasons to believe the chosen price, and those not to."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.currency import is_plausible
from tallyport.packs.tours.prices.labels import dated_line
from tallyport.packs.tours.prices.rivals import Rivals, is_in_file_name
from tallyport.packs.tours.prices.roles import ADULT, DATED, OTHER_FARES, UNPLACED, Placed
from tallyport.packs.tours.prices.wording import named_role
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

_PRICE_LABEL = WORDS.pattern(
    "from_price", "price", "basis.per_person", "basis.for_two", *WORDS.table("occupancy")
)
_NOT_THE_PRICE = (*OTHER_FARES, "discount", "option")
_LOOSE_DIGITS = re.compile(r"\d[.,]\d{3}|(?<!\d)(?!20[1-4]\d)\d{3}")
_LONGEST_CAPTION = 45


def weigh_price(
    flyer: Flyer, placed: list[Placed], fares: list[Placed], printings: list[Placed], draft: Draft
) -> None:
    _weigh_label(flyer, placed, printings, draft)
    _weigh_digits(printings, draft)
    Rivals(flyer, placed, fares, printings, draft).weigh()
    _doubt_unread_figures(flyer, printings[0], draft)


def _weigh_label(flyer: Flyer, placed: list[Placed], printings: list[Placed], draft: Draft) -> None:
    at = printings[0].amount.span.evidence()
    if warning := warning_beside(printings, placed):
        message = f'"{at.text}" stands beside "{warning}". Confirm that it is the whole price.'
        draft.doubt("unlabelled_price", "price_from", message, at)
    elif words := _PRICE_LABEL.search(" | ".join(fare.label.text for fare in printings)):
        draft.prove("price_from", f'labelled "{words[0]}"')
    elif reason := _stands_for_itself(flyer, placed, printings):
        draft.prove("price_from", reason)
    else:
        message = f'nothing labels "{at.text}" as the price of the tour. Confirm it.'
        draft.doubt("unlabelled_price", "price_from", message, at)


def warning_beside(printings: list[Placed], placed: list[Placed]) -> str | None:
    """The first one's, if each printing of a price has one."""
    price = printings[0].amount.value
    answered = {entry.role for entry in placed if entry.amount.value < price}
    warnings = [_warning(fare, answered) for fare in printings]
    return warnings[0] if all(warnings) else None


def _warning(fare: Placed, answered: set[str]) -> str | None:
    """Words that may make it a part or another's fare, unless a smaller amount answers to them."""
    close = (fare.label.own, *fare.label.outer[:2])
    if partial := WORDS.pattern("not_the_whole").search(" | ".join(close)):
        return partial[0]
    if fare.role not in (ADULT, DATED, UNPLACED):
        return fare.label.before.strip() or fare.label.text
    # A line that speaks of adults too is a remark, not this amount's caption.
    for part in (part for part in fare.label.parts if not WORDS.has("adult", part)):
        role = named_role(["adult"] * WORDS.has("adult", fare.label.own) + [part.split("+")[0]])
        if role in _NOT_THE_PRICE and role not in answered:
            return part.strip(" #")
    return None


def _stands_for_itself(flyer: Flyer, placed: list[Placed], printings: list[Placed]) -> str | None:
    chosen = printings[0]
    line = chosen.amount.span.line
    if not chosen.amount.mark:
        return None
    if is_in_file_name(flyer, chosen.amount.value):
        return "it stands in the file's name too"
    if all(fare.role == DATED for fare in printings):
        is_listed = flyer.sections.kind_of(dated_line(flyer, line) or line) == "dates"
        return "it is the lowest price in the list of dates" if is_listed else None
    # A word for a deposit or a discount, with no sum of its own, may be about this one.
    stray = (
        named_role([other.folded]) in _NOT_THE_PRICE
        for other in flyer.layout.pages[line.page]
        if other not in flyer.amounts and len(other.text) <= _LONGEST_CAPTION
    )
    if chosen.headline and flyer.letters(line) < 4 and not any(stray):
        return "it stands alone in display type, with its currency"
    return None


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


def _doubt_unread_figures(flyer: Flyer, chosen: Placed, draft: Draft) -> None:
    """Figures set larger than the price that was found are likely to be the real one."""
    price_line = chosen.amount.span.line
    for line in flyer.lines:
        larger = line.is_ocr and line.size > 1.2 * price_line.size and flyer.is_prominent(line)
        if larger and _LOOSE_DIGITS.search(flyer.rest[line]) and not CONTACT.search(line.folded):
            message = f'"{line.text}" was not understood. Check that it is not the price.'
            draft.doubt("unplaced_amount", "price_from", message, line.evidence())
