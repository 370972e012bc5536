"""Amounts of money in a line."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from tallyport.documents.currencies import CURRENCY, MARKS
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.documents.numbers import NUMBER, parse_number
from tallyport.documents.vocabulary import LANGUAGE


@dataclass(frozen=True, slots=True)
class Amount:
    span: Span
    value: Decimal
    added: bool
    """Printed with a plus sign."""
    doubtful: bool
    """A letter stands for a digit, or the digits are grouped as no one writes them."""
    mark: str | None = None
    """The currency as printed, a key of `MARKS`."""
    plain: bool = False
    """Mere digits on their own, which only a label or a column heading can make money."""


_MULTIPLIERS = {
    word: int(factor)
    for factor in LANGUAGE.keys("multipliers")
    for word in LANGUAGE.phrases(f"multipliers.{factor}")
}
_TIMES = "|".join(sorted(_MULTIPLIERS, key=len, reverse=True))
_SUM = rf"(?P<number>{NUMBER})(?:\s?(?P<times>{_TIMES})(?![a-z]))?(?P<tail>[,/]-)?"
_PLUS = r"(?P<plus>\+\s?)?"
_MARK = rf"(?P<mark>{CURRENCY})"
# In this order: in "14 PHP 10,888" the mark goes with the second number, in "15$ 2 days" the first.
_GLUED_AFTER = re.compile(rf"{_PLUS}(?<![\d.,a-z]){_SUM}{_MARK}(?!\.?\d| \d+[.,]\d{{3}})")
_MARK_FIRST = re.compile(
    rf"{_PLUS}(?P<mark>{CURRENCY}|p(?=\d\d?\d?,\d{{3}}))[.:]?\s?(?P<inner>\+\s?)?{_SUM}"
    rf"(?:\s?(?P<code>{CURRENCY})(?!\W{{0,2}}\d))?"
)
_MARK_LAST = re.compile(rf"{_PLUS}(?<![\d.,a-z]){_SUM}\s{_MARK}")
_UNMARKED = re.compile(rf"{_PLUS}(?<![\d.,]){_SUM}")
_MEASURE = re.compile(rf"\+?\s?-?(?:{LANGUAGE.regex('units')}|%)")
# As in "Price: 18999" or "18999 per person", but not a year.
_SET_OFF = re.compile(rf"\D*[:@]\s?#\W*|(?:\D*[\s:@])?#\s?(?:/|{LANGUAGE.regex('per')} )[a-z]\D*")
_LOOSE_GROUP = re.compile(r" \d{3}(?!\d|[.,]\d)")
_GROUPED = re.compile(r"\d[.,]\d{3}")


def find_amounts(line: TextLine, text: str) -> list[Amount]:
    """`text` is the line's folded text, with whatever is known not to be money blanked out."""
    found: list[Amount] = []
    if not re.search(r"\d", text):
        return found
    for pattern in (_GLUED_AFTER, _MARK_FIRST, _MARK_LAST, _UNMARKED):
        vet = _unmarked if pattern is _UNMARKED else _marked
        fresh = [amount for m in pattern.finditer(text) if (amount := vet(_amount(line, m), m))]
        found += fresh
        text = blank(text, [amount.span for amount in fresh])
    return sorted(found, key=lambda amount: amount.span.start)


def _amount(line: TextLine, match: re.Match[str]) -> Amount:
    value, doubtful = parse_number(match["number"], times=_MULTIPLIERS.get(match["times"], 1))
    added = bool(match["plus"] or match.groupdict().get("inner"))
    return Amount(line.span(*match.span()), value, added, doubtful or _may_run_on(match))


def _may_run_on(match: re.Match[str]) -> bool:
    """In "USD 1 290-1 490" and "R 12 500 pp", what follows may be the sum's last digits."""
    group = _LOOSE_GROUP.match(match.string, match.end("number"))
    is_open = group and re.fullmatch(r"[1-9]\d{0,2}(?: \d{3})*", match["number"])
    return bool(group and is_open and not _MEASURE.match(match.string, group.end()))


def _marked(amount: Amount, match: re.Match[str]) -> Amount | None:
    printed = filter(None, (match["mark"], match.groupdict().get("code")))
    marks = [mark.replace(" ", "") for mark in printed]
    mark = min(marks, key=lambda mark: (mark == "p", len(MARKS[mark])))
    # A lone P is a peso sign only as a capital before a sum: not "p. 12" or "10 p.m.".
    is_sum = match.re is _MARK_FIRST and "P" in amount.span.text and len(match["number"]) > 2
    ends_a_word = amount.span.line.text[: match.start("mark")][-1:].isupper()
    return replace(amount, mark=mark) if mark != "p" or (is_sum and not ends_a_word) else None


def _unmarked(amount: Amount, match: re.Match[str]) -> Amount | None:
    number = match["number"]
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _MEASURE.match(after) or (" " in number and amount.doubtful):
        return None
    if _GROUPED.search(number) or match["tail"] or (match["times"] and not before[-1:].isalpha()):
        return amount
    is_telephone = " " in number or len(number) > 6 or re.match(r"[\s)-]{1,2}\d", after)
    if is_telephone or amount.doubtful or amount.value < 10:
        return None
    if amount.added:
        # A plus also joins the items of a list: "flight + 15 nights".
        return None if re.match(r":|\s?[a-z]", after) and " " in match["plus"] else amount
    is_set_off = amount.value > 2100 and _SET_OFF.fullmatch(f"{before}#{after}")
    is_alone = not re.search(r"[^\W_]", before + after)
    return replace(amount, plain=True) if is_alone or is_set_off else None
