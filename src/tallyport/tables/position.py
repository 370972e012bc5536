"""The date that a table describes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from tallyport.core.layouts import Order
from tallyport.core.problems import Kind, Problem
from tallyport.core.text import composed, fold
from tallyport.tables.dates import Stamp, month_end, read_stamp
from tallyport.tables.table import Table
from tallyport.tables.vocabulary import Vocabulary

PREVIOUS_MONTH_END = "previous_month_end"
_DATE = re.compile(
    r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}|\d\d/\d{4}|\b20\d{6}\b"
    r"|\d\d?(?:st|nd|rd|th)?[ /.-](?:de )?[a-z]{3,10}[ ,/.-]+(?:del? )?\d{2,4}"
    r"|[a-z]{3,10}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|[a-z]{3,10}[ /-](?:del? )?\d{4}"
)
_REACH = 16


def orders_in_titles(table: Table) -> set[Order]:
    stamps = [read_stamp(text) for line in table.titles for text in _DATE.findall(fold(line))]
    return {"dmy" if s.dmy else "mdy" for s in stamps if s and not (s.dmy and s.mdy)}


def settle_as_of(
    table: Table,
    vocabulary: Vocabulary,
    *,
    told: date | None,
    given: date | None,
    by_rule: date | None,
    order: Order | None,
) -> tuple[date | None, list[Problem]]:
    """`told` is a person's answer to the question, and `given` came with the upload."""
    if told:
        return told, []
    printed = [_days(stamp, order) for stamp in _labelled(table, vocabulary)]
    agreed = set.intersection(*printed) if printed else set()
    named = " and ".join(sorted({day.isoformat() for days in printed for day in days}))
    if given:
        if not printed or any(given in days for days in printed):
            return given, []
        message = (
            f"The file was sent as of {given}, but it says {named}. "
            f"Confirm {given}, or give the right as-of date."
        )
        return given, [Problem("as_of_conflict", None, message)]
    if len(agreed) == 1 or (by_rule and not printed):
        return next(iter(agreed), by_rule), []
    cause = (
        f"The file's position date can be read as {named}"
        if printed
        else "The file has no position date"
    )
    return None, [Problem("no_as_of", None, f"{cause}. Give the as-of date.", Kind.MISSING)]


def as_of_by_rule(rule: str, *, name: str, sent_on: date | None) -> date | None:
    """The rule is the end of the month before sending, or a pattern of file names."""
    if rule == PREVIOUS_MONTH_END:
        return sent_on.replace(day=1) - timedelta(1) if sent_on else None
    parts = {
        "%Y": r"(?P<Y>20\d\d)",
        "%y": r"(?P<y>\d\d)",
        "%m": r"(?P<m>\d\d)",
        "%d": r"(?P<d>\d\d)",
    }
    pieces = re.split(r"(%[Yymd]|\*)", composed(rule))
    pattern = "".join(
        parts.get(piece, ".*?" if piece == "*" else re.escape(piece)) for piece in pieces
    )
    try:
        found = re.search(pattern, composed(name), re.IGNORECASE) if rule else None
        if not found:
            return None
        named = found.groupdict()
        form = " ".join(f"%{key}" for key in named)
        day = datetime.strptime(" ".join(named.values()), form).date()  # noqa: DTZ007
    except (ValueError, re.error):
        return None
    return day if "d" in named else month_end(day)


def _labelled(table: Table, vocabulary: Vocabulary) -> Iterator[Stamp]:
    label = re.compile(vocabulary.pattern("positions"))
    other = re.compile(vocabulary.pattern("not_positions"))
    lines = [*table.titles, *table.notes] + [
        f"{column.name} {column.samples()[0]}"
        for column in table.own_columns
        if label.search(fold(column.name).replace("_", " ")) and len(column.samples()) == 1
    ]
    for line in (fold(line).replace("_", " ") for line in lines):
        for start in (found.end() for found in label.finditer(line)):
            for at in range(start, start + _REACH):
                text = _DATE.match(line, at)
                stamp = text and not line[at - 1].isalnum() and read_stamp(text[0], bare=True)
                if stamp:
                    yield from [stamp] * (not other.search(line, start, at))
                    break


def _days(stamp: Stamp, order: Order | None) -> set[date]:
    days = {day for day in (stamp.dmy, stamp.mdy) if day}
    days = {getattr(stamp, order)} if order and len(days) > 1 else days
    return set(map(month_end, days)) if stamp.month_only else days
