"""Every way in which a stand-in gets one thing about a tour wrong."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from tallyport.core.claims import NO_YEAR
from tallyport.core.draft import Values
from tallyport.documents.currencies import MARKS
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.titles.spelling import with_a_look_alike

Corruption = tuple[str, Values]
"""Its kind, and the fields that it changes."""
MISSPELT = "misspelt title"


def corruptions(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    for make in (_prices, _durations, _titles, _departures, _dates_from_the_page):
        for kind, changes in make(tour, flyer):
            if tour | changes != tour:
                yield kind, changes


def _amounts(flyer: Flyer) -> list[Decimal]:
    return sorted({amount.value for row in flyer.amounts.values() for amount in row})


def _prices(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    for amount in _amounts(flyer):
        yield "another amount on the page", {"price_from": amount}
    for invented in (None, Decimal(1)):
        yield "invented or dropped price", {"price_from": invented}
    digits = str(int(tour["price_from"] or 0))
    for at in range(len(digits)):
        for slip in (*"0123456789", "", digits[at] * 2):
            yield "digit slip", {"price_from": Decimal(digits[:at] + slip + digits[at + 1 :] or 0)}
    for code in sorted({code for codes in MARKS.values() for code in codes}):
        yield "another currency", {"currency": code}


def _durations(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    days, nights = tour["days"], tour["nights"]
    options = [(None, None), (days, None), (None, nights), (nights, days)]
    options += [(length.days, length.nights) for length in flyer.lengths]
    for step in (-1, 1):
        longer = [count + step if count else None for count in (days, nights)]
        options += [(longer[0], longer[1]), (longer[0] or 3, nights), (days, longer[1] or 2)]
    for one, other in dict.fromkeys(options):
        yield "wrong duration", {"days": one, "nights": other}


def _titles(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    title = tour["title"] or ""
    large = list(dict.fromkeys(line.text for line in flyer.lines if flyer.is_prominent(line)))
    for text in (*large, *map(" ".join, pairwise(large))):
        yield "another headline as title", {"title": text}
    for text in large:
        yield "another line in the title", {"title": f"{title} {text}"}
        yield "another line in the title", {"title": f"{text} {title}"}
    for word in set(title.split()):
        for slip in {*with_a_look_alike(word.lower()), word[1:], word[:-1], f"{word}s"}:
            yield MISSPELT, {"title": title.replace(word, slip)}


def _departures(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    rows = tour["departures"]
    yield "dropped date", {"departures": []}
    for years in (-1, 1):
        yield "wrong year", {"departures": [_in_another_year(row, years) for row in rows]}
    yield (
        "wrong year",
        {"departures": [_in_another_year(row, NO_YEAR - row["start"].year) for row in rows]},
    )
    if all(row["start"].day <= 12 and not row["end"] for row in rows):
        turned = [
            row | {"start": date(row["start"].year, row["start"].day, row["start"].month)}
            for row in rows
        ]
        yield "day and month swapped", {"departures": turned}
    for at, row in enumerate(rows):
        options: list[tuple[str, list[Values]]] = [("dropped date", [])]
        options += [("dropped date", [row | {"sold_out": True}])]
        options += [("added date", [row, _shifted(row, 7)])]
        options += [("shifted date", [_shifted(row, days)]) for days in (-10, -1, 1, 7, 30, 31)]
        options += [("shifted date", [row | {"end": _shifted(row, 1)["end"]}])]
        options += [("shifted date", [row | {"end": None}])]
        options += [("wrong year", [_in_another_year(row, years)]) for years in (-1, 1)]
        options += [("wrong price of a date", [row | {"price": one}]) for one in _amounts(flyer)]
        for kind, instead in options:
            yield kind, {"departures": [*rows[:at], *instead, *rows[at + 1 :]]}


def _dates_from_the_page(tour: Values, flyer: Flyer) -> Iterator[Corruption]:
    rows = tour["departures"]
    year = rows[0]["start"].year if rows else NO_YEAR
    mentions = (one for line in flyer.lines for one in flyer.calendar.mentions(line))
    known = {row["start"] for row in rows}
    for start, end in dict.fromkeys(one.dates(one.year or year) for one in mentions):
        if start and start not in known:
            other = {"start": start, "end": end}
            for kept in (rows, [], *([*rows[:at], *rows[at + 1 :]] for at in range(len(rows)))):
                yield "another date on the page", {"departures": [*kept, other]}


def _shifted(row: Values, days: int) -> Values:
    return row | {key: row[key] and row[key] + timedelta(days) for key in ("start", "end")}


def _in_another_year(row: Values, years: int) -> Values:
    def moved(day: date) -> date:
        return day.replace(
            year=day.year + years, day=min(day.day, 28) if day.month == 2 else day.day
        )

    return row | {key: row[key] and moved(row[key]) for key in ("start", "end")}
