"""Figures in display type, and how OCR spoils them."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import WORDS

# With no mark, a lower number is more likely a day or a duration.
_CENTS = re.compile(rf"\s?(?:[.,]\s?|(?=00|[4-9]))(\d\d)\*?\s*(?:$|/\D|{WORDS.regex('per')} )")


def with_raised_cents(flyer: Flyer, amount: Amount) -> Amount:
    """Small raised cents come as a word or a line of their own."""
    line = amount.span.line
    if not re.search(r"\d{3}$", amount.span.text) or not flyer.is_prominent(line):
        return amount
    rest = line.text[amount.span.end :]
    raised = None if rest else next(filter(partial(_are_cents, line), flyer.layout.row(line)), None)
    cents = _CENTS.match(raised.text if raised else rest)
    if not cents or cents[1] == "00":
        return amount
    # With neither a mark nor small type, the two digits could be anything.
    doubtful = amount.doubtful or (not raised and rest.strip().isdecimal())
    return replace(amount, value=amount.value + Decimal(f"0.{cents[1]}"), doubtful=doubtful)


def is_raised_cents(flyer: Flyer, line: TextLine) -> bool:
    return any(
        _are_cents(other, line) for other in flyer.layout.row(line) if other in flyer.amounts
    )


def _are_cents(whole: TextLine, line: TextLine) -> bool:
    touches = line.box.centre_x > whole.box.right > line.box.left - 0.6 * whole.em
    is_small = line.size < 0.8 * whole.size or line.text[0] in ".,"
    return touches and is_small and bool(_CENTS.match(line.text))


def is_misreading(amount: Amount, *, of: Amount) -> bool:
    """Whether one of OCR's usual slips turns the sound amount into this ill-formed one."""
    if of.doubtful or not amount.span.line.is_ocr:
        return False
    spoilt, sound = (re.sub(r"\D", "", one.span.text) for one in (amount, of))
    if not amount.mark and of.mark and spoilt[1:] == sound:
        return True  # The currency's sign was taken for a digit.
    one_off = abs(len(spoilt) - len(sound)) == 1
    is_ill_formed = amount.doubtful or 100 * amount.value < of.value
    return is_ill_formed and one_off and _runs(spoilt) == _runs(sound)


def _runs(digits: str) -> str:
    """A run of one digit is often read one too long or too short."""
    return re.sub(r"(\d)\1+", r"\1", digits)
