"""Amounts of money in a line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal

from tallyport.documents.currencies import MARKS
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.documents.vocabulary import LANGUAGE


@dataclass(frozen=True, slots=True)
class Amount:
    span: Span
    value: Decimal
    mark: str | None
    """The currency as printed, a key of `MARKS`."""
    added: bool
    """Printed with a plus sign."""
    doubtful: bool
    """A letter stands for a digit, or the digits are grouped as no one writes them."""
    plain: bool = False
    """Mere digits on their own, which only a label or a column heading can make money."""


_MULTIPLIERS = {
    word: int(factor)
    for factor in LANGUAGE.keys("multipliers")
    for word in LANGUAGE.phrases(f"multipliers.{factor}")
}
_LOOK_ALIKES = str.maketrans("oilsb", "01158")
_SIGNS = "|".join(
    r"\s?".join(map(re.escape, re.findall(r"[a-z]+|.", mark)))
    for mark in sorted(MARKS, key=len, reverse=True)
)
CURRENCY = rf"(?:(?<![a-z])(?:{_SIGNS})|[$€£₱₹])(?![a-z])"
# Letters count as misread digits between digits; a final O does too, unless it starts a word.
_RUN = r"\d(?:[\doilsb]*\d)?(?:o+(?![a-z]))?"
_NEXT_GROUP = (
    rf"[.,'](?:[oilsb]+(?=\d))?{_RUN}|[.,]ooo|[.,]? \d{{3}}(?![\d:/-]|[.,]\d|\s?[a-z]{{1,2}}\b)"
)
_TIMES = "|".join(sorted(_MULTIPLIERS, key=len, reverse=True))
_NUMBER = rf"(?P<number>{_RUN}(?:{_NEXT_GROUP})*)(?:\s?(?P<times>{_TIMES})(?![a-z]))?"
_PLUS = r"(?P<plus>\+\s?)?"
_TAIL = r"(?P<tail>[,/]-)?"
_GLUED_AFTER = re.compile(rf"{_PLUS}(?<![\d.,a-z]){_NUMBER}(?P<mark>{CURRENCY})(?!\.?\d)")
_MARK_FIRST = re.compile(
    rf"{_PLUS}(?P<mark>{CURRENCY})[.:]?\s?(?P<inner>\+\s?)?{_NUMBER}{_TAIL}"
    rf"(?:\s?(?P<code>{CURRENCY})(?!\W{{0,2}}\d))?"
)
_MARK_LAST = re.compile(rf"{_PLUS}(?<![\d.,a-z]){_NUMBER}{_TAIL}\s(?P<mark>{CURRENCY})")
_UNMARKED = re.compile(rf"{_PLUS}(?<![\d.,])(?<![a-z]){_NUMBER}{_TAIL}")
_MEASURE = re.compile(rf"\+?\s?-?(?:{LANGUAGE.regex('units')}|%)")
_WHOLE = re.compile(
    r"[1-9]\d*|[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}'\d{3}[.,]\d{3}|0"
)
_GROUPED = re.compile(r"\d[.,]\d{3}")


def find_amounts(line: TextLine, text: str | None = None) -> list[Amount]:
    """`text` is the line's folded text, with whatever is known not to be money blanked out."""
    text = line.folded if text is None else text
    if not any(character.isdigit() for character in text):
        return []
    found: list[Amount] = []
    for pattern in (_GLUED_AFTER, _MARK_FIRST, _MARK_LAST, _UNMARKED):
        fresh = [amount for match in pattern.finditer(text) if (amount := _amount(line, match))]
        found += fresh
        text = blank(text, [amount.span for amount in fresh])
    return sorted(found, key=lambda amount: amount.span.start)


def parse_number(printed: str, *, scaled: bool = False) -> tuple[Decimal, bool]:
    """The value of folded digits, and whether they are doubtful. Money has at most two decimals."""
    digits = re.sub(r"(?<=[.,]) ", "", printed).translate(_LOOK_ALIKES)
    whole, fraction = digits, ""
    if parts := re.fullmatch(r"(\d+)[.,](\d{1,3})" if scaled else r"(.+)[.,](\d\d?)", digits):
        whole, fraction = parts.groups()
    value = Decimal(re.sub(r"\D", "", whole) + (f".{fraction}" if fraction.strip("0") else ""))
    sound = _WHOLE.fullmatch(whole) and (scaled or len(fraction) != 1)
    return value, not sound or any(character.isalpha() for character in printed)


def _amount(line: TextLine, match: re.Match[str]) -> Amount | None:
    groups = match.groupdict()
    number, times = groups["number"], _MULTIPLIERS.get(groups["times"] or "", 1)
    value, doubtful = parse_number(number, scaled=times > 1)
    if times > 1:
        value = Decimal(int(value * times))
    added = bool(groups["plus"] or groups.get("inner"))
    span = line.span(*match.span())
    marks = [re.sub(r"\s", "", groups[key]) for key in ("mark", "code") if groups.get(key)]
    if marks:
        mark = min(marks, key=lambda mark: (mark == "p", len(MARKS[mark])))
        # A lone P is a peso sign only as a capital before a sum: not "p. 12" or "10 p.m.".
        if mark == "p" and (match.re is not _MARK_FIRST or "P" not in span.text or value < 50):
            return None
        return Amount(span, value, mark, added, doubtful)
    if _MEASURE.match(match.string, match.end()):
        return None
    rest = match.string[match.end() :]
    telephone = (
        " " in number or re.match(r"[\s)-]{1,2}\d", rest) or number.isdigit() and len(number) > 6
    )
    if added and value >= 10 and not telephone and not re.match(r"[a-z:]", rest):
        return Amount(span, value, None, True, doubtful)
    written_as_money = groups["tail"] or times > 1 or _GROUPED.search(number)
    if written_as_money and not (doubtful and " " in number):
        return Amount(span, value, None, False, doubtful)
    alone = not re.search(r"[^\W_]", match.string[: match.start()] + rest)
    if alone and value >= 10 and not doubtful and not telephone:
        return Amount(span, value, None, False, False, plain=True)
    return None
