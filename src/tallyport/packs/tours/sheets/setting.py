"""What holds for all the rows of a table: its formats, its remarks and the doubts about it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from tallyport.core.layouts import Order
from tallyport.core.problems import Problem
from tallyport.packs.tours.sheets.cell import Cell, Row
from tallyport.packs.tours.sheets.columns import AVAILABILITY
from tallyport.packs.tours.sheets.finding import Listing
from tallyport.packs.tours.sheets.findings import doubt_at
from tallyport.packs.tours.sheets.remarks import Remarks, remarks_in
from tallyport.packs.tours.sheets.spare import Spare, spare_columns
from tallyport.tables.book import Book, unpack
from tallyport.tables.finding.suspects import cut_off
from tallyport.tables.formats import looks_swapped, stamps_of
from tallyport.tables.texts import Texts

_FIELDS = {"title": "title", "price": "price_from"}


@dataclass(frozen=True, slots=True)
class DayOrder:
    order: Order
    is_proven: bool


@dataclass(slots=True)
class Setting:
    listing: Listing
    texts: Texts
    day_order: DayOrder
    country: str | None
    around: Remarks
    """Of its titles and notes."""
    within: Remarks
    """Of the headings between its rows."""
    elsewhere: list[Remarks]
    """Of the rest of its sheet, of the sheets without tours, and of the sheet's and file's name."""
    spare: list[Spare]
    doubts: list[Problem] = field(default_factory=list)
    marked: dict[Row, Problem] = field(default_factory=dict)
    """The rows that a colour or a comment puts in doubt."""
    _over: dict[int, Remarks] = field(default_factory=dict)

    def over(self, row: Row) -> Remarks:
        if id(row.headings) not in self._over:
            self._over[id(row.headings)] = remarks_in(row.headings)
        return self._over[id(row.headings)]

    def scopes(self, row: Row) -> list[Remarks]:
        """From the nearest to the widest. Titles and notes count together."""
        is_headed = row.headings and row.headings[-1] not in self.listing.titles
        return [*([self.over(row)] if is_headed else []), self.around, *self.elsewhere]

    @property
    def has_child_fares(self) -> bool:
        return any(one.role == "child" for one in self.spare)

    def header(self, name: str) -> Cell | None:
        columns = self.listing.columns
        if name in columns.labelled:
            return Cell(columns.labelled[name].label, 0, self.listing.sheet_name.file, "")
        return self.listing.headers[columns.at[name]] if name in columns.at else None


def setting_of(
    listing: Listing,
    book: Book,
    *,
    day_order: DayOrder,
    country: str | None,
    elsewhere: list[Remarks],
) -> Setting:
    used = {
        row
        for column in listing.columns.labelled.values()
        for row in unpack(column.places_in(listing.table.rows))[1].tolist()
    }
    around, within = (
        remarks_in(lines) for lines in ([*listing.titles, *listing.notes], listing.headings)
    )
    for said in (around, within):
        said.amounts = [one for one in said.amounts if one[2].row not in used]
    spare = spare_columns(listing)
    setting = Setting(listing, book.texts, day_order, country, around, within, elsewhere, spare)
    setting.doubts += [*_about_columns(listing), *_about_the_file(listing, book)]
    setting.doubts += _about_swapped_dates(listing)
    for cell in [c for said in (around, within, *elsewhere) for c in said.sold_out][:1]:
        sentence = f'"{cell.shown}" stands beside no date. Check which departures are sold out.'
        setting.doubts.append(doubt_at(cell, "unplaced_sold_out", "departures", sentence))
    return setting


def _about_columns(listing: Listing) -> Iterator[Problem]:
    for name, rival in listing.columns.unsure.items():
        header, field = listing.headers[listing.columns.at[name]], _FIELDS.get(name, "departures")
        # Another column of amounts or of dates is reported with its cells.
        if rival and name not in ("price", "start"):
            sentence = (
                f'"{header.shown}" was read, but the column "{rival.column.label}" could be meant. '
                "Check the column."
            )
            yield doubt_at(header, "unsure_column", field, sentence)
        elif not rival:
            sentence = f'the meaning of the column "{header.shown}" is a guess. Check the column.'
            yield doubt_at(header, "unsure_column", field, sentence)


def _about_swapped_dates(listing: Listing) -> Iterator[Problem]:
    at = listing.columns.at.get("start", 0)
    column = listing.table.column(listing.headers[at].text) if at else None
    if column and looks_swapped(column, stamps_of(column, bare=True)):
        sentence = (
            "every date up to the 12th is stored as a date and every later one as text, so a "
            "spreadsheet has probably swapped days and months. Check the dates."
        )
        yield doubt_at(listing.headers[at], "unclear_day_order", "departures", sentence)


def _about_the_file(listing: Listing, book: Book) -> Iterator[Problem]:
    last = next(iter(listing.rows[-1].cells.values()))
    if len(cut_off(listing.table, book)):
        sentence = (
            "the file stops in the middle of this row, so it was probably cut short. "
            "Ask for it again."
        )
        yield doubt_at(last, "cut_off", None, sentence)
    if listing.has_rules and not listing.columns.has(*AVAILABILITY):
        sentence = "a formula colours or strikes out some cells. Check what is on sale."
        yield doubt_at(listing.sheet_name, "unread_formats", None, sentence)
