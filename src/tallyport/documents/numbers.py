"""Sums as people print them: 34,800 and 5.628, 1,65,000 and 30,5."""

from __future__ import annotations

import re
from decimal import Decimal

from tallyport.documents.vocabulary import LANGUAGE

# Letters count as misread digits between digits; a final O does too, unless it starts a word.
_RUN = r"\d(?:[\doilsb]*\d)?(?:o+(?![a-z]))?"
_AFTER_A_MARK = rf"[.,'](?!20[1-4]\d(?!\d))(?:[oilsb]+(?=\d))?{_RUN}|[.,]ooo"
_AFTER_A_SPACE = r"[.,]? \d{3}(?![\d:-]|/(?![a-z])|[.,](?!\d\d(?![.,]?\d))\d|\s?[a-z]{1,2}\b)"
# Display type sets the lesser digits smaller, and they come as a word of their own.
_SET_APART = rf" [.,](?:\d{{3}}(?!\d)| ?\d\d?(?=\s?{LANGUAGE.regex('multipliers.1000000')}))"
NUMBER = rf"{_RUN}(?:{_AFTER_A_MARK}|{_AFTER_A_SPACE}|{_SET_APART})*"

_LOOK_ALIKES = str.maketrans("oilsb", "01158")
_WELL_GROUPED = re.compile(
    r"0|[1-9]\d*"
    r"|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*"
    r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # Lakhs.
    r"|[1-9]\d{0,2}'\d{3}[.,]\d{3}"  # An apostrophe for the millions.
)


def parse_number(printed: str, *, times: int = 1) -> tuple[Decimal, bool]:
    """The value of folded text that matches `NUMBER`, and whether it is doubtful.

    Money has two decimals at most, so a mark before three digits groups thousands, except
    before a multiplier such as "million".
    """
    digits = re.sub(r"(?<=[.,]) | (?=[.,])", "", printed).translate(_LOOK_ALIKES)
    whole, fraction = digits, ""
    # Raised cents have no mark of their own, and run into the last group.
    raised = re.fullmatch(r"([1-9]\d{0,2}[.,]\d{3})(00|50|9\d)", digits)
    decimals = r"(\d+)[.,](\d{1,3})" if times > 1000 else r"(.+)[.,](\d\d?)"
    if parts := raised or re.fullmatch(decimals, digits):
        whole, fraction = parts.groups()
    value = Decimal(f"{''.join(filter(str.isdecimal, whole))}.{fraction}") * times
    sound = _WELL_GROUPED.fullmatch(whole) and (times > 1 or len(fraction) != 1)
    is_doubtful = any(map(str.isalpha, printed)) or bool(raised) or not sound
    return Decimal(int(value)) if value == int(value) else value, is_doubtful
