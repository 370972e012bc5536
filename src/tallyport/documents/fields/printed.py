"""Every number and date in a document, in each way that it can be read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from tallyport.core.claims import NO_YEAR
from tallyport.core.evidence import Evidence
from tallyport.documents.amounts import find_amounts
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.dates import DateReader
from tallyport.documents.fields.surroundings import may_be_negative, may_be_no_sum
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.documents.numbers import parse_number
from tallyport.documents.vocabulary import LANGUAGE

NUMERIC_DATE = re.compile(
    r"(?<![\d/])(?<!\d[.,])(?:(?<!\d-)|(?=\d\d?/))"
    r"(?:(?P<year>(?:19|20)\d\d)([/.-])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"
    r"|(?P<first>\d\d?)([/.-]) ?(?P<second>\d\d?)\6 ?"
    r"(?P<last>\d\d(?=\d\d:\d\d)|(?:19|20)\d\d|\d\d(?!\d|[/.-]\d)))"
)
ORDERS = ("dmy", "mdy", "ymd")
CLOCK = re.compile(r"(?<![\d.,])\d\d?:\d\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?")
# A till prints ".05" and "Total....5.00", and OCR puts a space beside a decimal point.
_DIGITS = re.compile(
    r"(?<!\d)(?<!\d[.,])(?:(?<![^\s-])[.,]\d\d(?![\d.,])|\d+(?:\. | \.)\d\d$|\d+(?:[.,']\d+)*)"
)
_DOLLAR_AS_S = re.compile(r"(?<![a-z\d])s(?=\d+\.\d\d(?!\d))")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?:[.,]\d\d)?(?![\d.,]?\d)")
# Folding makes plain digits of these, so that "45²" and "2½" look like 452 and 21.
_SMALL_FIGURES = re.compile("[²³¹¼-¾⁰-₉⅐-⅞]")
_MARK_BEFORE = re.compile(rf"{CURRENCY}\.?$")
_MINUS_BEFORE = re.compile(rf"(?<![\w-])-(?:\s?{CURRENCY}\s?)?$|{CURRENCY}\s?-$")


@dataclass(frozen=True, slots=True, eq=False)
class Found:
    """A value and where it is printed. Text may run over several lines."""

    value: Any
    spans: tuple[Span, ...]
    unclear: bool = False
    """The same print can be read as another value, or lacks a part of this one."""
    on_second_look: bool = False
    """The first reading had something a little different here."""

    @property
    def span(self) -> Span:
        return self.spans[0]

    @property
    def text(self) -> str:
        return " ".join(span.text for span in self.spans)

    @property
    def evidence(self) -> list[Evidence]:
        return [span.evidence() for span in self.spans]

    @property
    def is_percentage(self) -> bool:
        return self.span.line.text[self.span.end :].lstrip().startswith("%")

    def overlaps(self, other: Found) -> bool:
        return any(
            one.line is two.line and one.start < two.end and two.start < one.end
            for one in self.spans
            for two in other.spans
        )


class Notation:
    """How one document writes dates and numbers, as far as it shows."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        text = "\n".join(line.folded for line in lines)
        self._reader = DateReader(frozenset(LANGUAGE.spoken_in(text)), day_first=True)
        pairs = [
            (int(m["first"]), int(m["second"])) for m in NUMERIC_DATE.finditer(text) if m["last"]
        ]
        self._day_first = {one > 12 for one, two in pairs if min(one, two) <= 12 < max(one, two)}
        undated = NUMERIC_DATE.sub("", text)
        self._decimal_marks = set(re.findall(r"\d([.,])\d\d(?![.,]?\d)", undated))

    def dates(self, line: TextLine) -> list[Found]:
        numeric = list(NUMERIC_DATE.finditer(line.folded))
        found = [one for match in numeric for one in self._numeric_dates(line, match)]
        rest = blank(line.folded, [line.span(*match.span()) for match in numeric])
        rest = re.sub(r"(?<=\d)[-/](?=[a-z]{3})|(?<=[a-z]{3})/(?=\d)", " ", rest)
        for mention in self._reader.read(line, rest).mentions if re.search(r"\d", rest) else []:
            days = [] if mention.numeric else mention.dates(mention.year or NO_YEAR)
            unclear = not mention.year or mention.end is not None
            found += [Found(day, (mention.span,), unclear) for day in days if day]
        return found

    def numbers(self, line: TextLine, *, is_measure: bool, is_money: bool = False) -> list[Found]:
        """Unlike money and counts, a measure may well have three decimals."""
        if not re.search(r"\d", line.folded):
            return []
        clocks = [line.span(*match.span()) for match in CLOCK.finditer(line.folded)]
        text = blank(line.folded, [*clocks, *(one.span for one in self.dates(line))])
        text = _DOLLAR_AS_S.sub("$", text) if line.is_ocr else text
        found: list[Found] = []
        for match in (*_SPACED.finditer(text), *_DIGITS.finditer(text)):
            before, after = text[: match.start()][-12:], text[match.end() :][:24]
            if before[-1:].isalpha() and not _MARK_BEFORE.search(before):
                continue
            if re.search(r"[a-z]\.$", before) and not re.search(r"[.,]", match[0]):
                continue  # As in "no.12", or "rm.05" for five cents.
            span = line.span(*match.span())
            digits = re.sub(r"^[.,]", "0.", re.sub(r" ?\. ?", ".", match[0]))
            readings = self._readings(digits, is_measure=is_measure)
            in_a_code = bool(re.search(r"\w[-/]$", before) or re.match(r"[-/]\w|[a-z]\d", after))
            unclear = len(readings) > 1 or in_a_code or any(map(Found(0, (span,)).overlaps, found))
            is_negative = bool(_MINUS_BEFORE.search(before) or re.match(r"-(?!\w)", after))
            either_sign = may_be_negative(before, after)
            unclear |= bool(_SMALL_FIGURES.search(span.text))
            unclear |= is_money and may_be_no_sum(before, digits, after)
            for value in readings:
                found.append(Found(value, (span,), unclear or is_negative or either_sign))
                if is_negative or either_sign:
                    found.append(Found(-value, (span,), unclear or either_sign))
        return _multiplied(found, line, text)

    def _numeric_dates(self, line: TextLine, match: re.Match[str]) -> Iterator[Found]:
        shown = self._day_first if len(self._day_first) == 1 else {True, False}
        orders = ["ymd"] if match["year"] else ["dmy" if one else "mdy" for one in shown]
        days = {day for order, day in by_order(match[0]).items() if order in orders}
        # "98" may as well be 1998.
        unclear = len(days) > 1 or bool(re.fullmatch(r"[5-9]\d", match["last"] or ""))
        return (Found(day, (line.span(*match.span()),), unclear) for day in sorted(days))

    def _readings(self, digits: str, *, is_measure: bool) -> list[Decimal]:
        if len(digits) > 30:
            return []
        if not (simple := re.fullmatch(r"(\d+)(?:([.,])(\d+))?", digits)):
            value, doubtful = parse_number(re.sub(r"[.,]\d$", r"\g<0>0", digits))
            return [] if doubtful else [value]
        whole, mark, fraction = simple.groups("")
        as_decimal = Decimal(f"{whole}.{fraction}")
        if len(fraction) != 3 or len(whole) > 3 or whole.startswith("0"):
            return [as_decimal]
        groups = mark not in self._decimal_marks and (self._decimal_marks or not is_measure)
        return [Decimal(whole + fraction), *([] if groups else [as_decimal])]


def by_order(folded: str) -> dict[str, date]:
    """The real day that a date in figures is, for each order of day, month and year."""
    days = {}
    parts = re.split(r"[/.-] ?", folded)
    for order in ORDERS if len(parts) == 3 and all(map(str.isdecimal, parts)) else ():
        year, month, day = (parts[order.index(letter)] for letter in "ymd")
        with suppress(ValueError):
            if len(year) > 1:
                days[order] = date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    return days


def _multiplied(found: list[Found], line: TextLine, text: str) -> list[Found]:
    """In "1.5 million" the number is not 1.5."""
    for amount in find_amounts(line, text) if re.search(r"\d\s?[a-z]", text) else []:
        whole = Found(amount.value, (amount.span,), amount.doubtful)
        inside = [one for one in found if one.overlaps(whole)]
        if any(one.value and amount.value >= 1000 * abs(one.value) for one in inside) and all(
            abs(one.value) != amount.value for one in inside
        ):
            found = [*(one for one in found if one not in inside), whole]
    return found
