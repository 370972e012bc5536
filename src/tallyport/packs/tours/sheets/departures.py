"""A tour's departures, or the period in which it runs."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from tallyport.core.draft import Draft, Values
from tallyport.packs.tours.sheets.availability import sold_out_mark
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.charges import surcharge_of
from tallyport.packs.tours.sheets.dates import Written, dates_in
from tallyport.packs.tours.sheets.findings import hold
from tallyport.packs.tours.sheets.price import PricedEntry
from tallyport.packs.tours.sheets.remarks import remarks_in
from tallyport.packs.tours.sheets.spare import Use


class Schedule:
    def __init__(self, lines: list[PricedEntry], draft: Draft, *, sent_on: date) -> None:
        self._lines, self._draft, self._sent_on = lines, draft, sent_on
        self._rows: dict[date, tuple[Values, Cell]] = {}
        self._periods: list[Cell] = []
        self._last_undated: date | None = None

    def read(self) -> None:
        draft, undated = self._draft, []
        found = [(line, list(self._dates_of(line))) for line in self._lines]
        bare = [line for line, dates in found if not dates]
        general = next((line for line in bare if line.fare), None)
        standing = {
            start
            for line, dates in found
            for start, _, _, cell in dates
            if not (line.struck_out or cell.struck)
        }
        for line, dates in found:
            mark, added = sold_out_mark(line, draft), surcharge_of(line, draft)
            for start, end, is_marked, cell in dates:
                if (line.struck_out or cell.struck) and start in standing:
                    continue  # The date was entered again, as with a new price.
                row: Values = {"start": start, "end": end, "sold_out": is_marked or bool(mark)}
                self._add(row | self._price(line, general, added, cell, row["sold_out"]), cell)
            if not dates:
                undated.append((line, mark, added))
        for line, mark, added in undated:
            self._weigh_undated(line, mark, added, general)
        self._put()

    def _dates_of(self, line: PricedEntry) -> Iterator[tuple[date, date | None, bool, Cell]]:
        cells, setting = line.entry.cells, line.setting
        starts = [cells["start"]] if "start" in cells else []
        for spare in (spare for spare in setting.spare if spare.at in line.entry.row.cells):
            cell = line.entry.row.cells[spare.at]
            starts += [cell] * (spare.use is Use.MORE_DATES and any(map(str.isalnum, cell.text)))
            if spare.use is Use.UNKNOWN_DATES:
                sentence = (
                    f'the column "{spare.header.shown}" is not recognised, and could hold '
                    "departures. Check it."
                )
                hold(self._draft, cell, "unrecognised_column", "departures", sentence)
        self._periods += [cells[name] for name in ("period", "period_end") if name in cells]
        returns = self._written(cells["end"], line) if "end" in cells else []
        leaving = [(cell, one) for cell in starts for one in self._written(cell, line)]
        if returns and (len(returns) != len(leaving) or any(one.mention.end for one in returns)):
            self._unread(cells["end"])
            returns = []
        for number, (cell, one) in enumerate(leaving):
            start, end = one.mention.dates(self._year(one, cell, leaving[number:], line))
            if start and returns:
                last = returns[number].mention.start
                end = last.on(last.year or start.year + (last[:2] < (start.month, start.day)))
            if start:
                yield start, end, one.is_sold_out or cell.struck, cell
            else:
                self._unread(cell)

    def _written(self, cell: Cell, line: PricedEntry) -> list[Written]:
        order = line.setting.day_order
        found = dates_in(cell, line.setting.texts, order.order)
        self._periods += [cell] * found.is_period
        if found.has_more:
            self._unread(cell)
        if not order.is_proven and any(one.reads_both_ways for one in found.dates):
            sentence = (
                f'nothing in the file settles whether "{cell.shown}" has its day or its month '
                "first. Check the dates."
            )
            hold(self._draft, cell, "unclear_day_order", "departures", sentence)
        return found.dates

    def _year(
        self, one: Written, cell: Cell, rest: list[tuple[Cell, Written]], line: PricedEntry
    ) -> int:
        if one.mention.year:
            return one.mention.year
        day = one.mention.start[:2]
        # In "Dec 5, Jan 9, 2028" the year is the last date's.
        for other, later in rest:
            if other is cell and later.mention.year:
                return later.mention.year - (later.mention.start[:2] < day)
        near = [line.entry.cells.get(name) for name in ("year", "title")]
        scopes = [remarks_in(filter(None, [own])) for own in (*near, line.setting.header("start"))]
        *own, titles, others, _, sheet, file = [*scopes, *line.setting.scopes(line.entry.row)]
        # What stands in or right over the row comes first. All the rest must agree.
        widest = titles.years | others.years | sheet.years | file.years
        years = next((said.years for said in own if said.years), widest)
        year = min(years, default=self._sent_on.year)
        before, self._last_undated = self._last_undated, one.mention.start.on(year)
        # A list that starts over has probably passed into the next year.
        starts_over = before and before.year == year and before.month > day[0] + 5
        if len(years) != 1 or starts_over:
            sentence = f'nothing settles the year of "{cell.shown}". Check the dates.'
            hold(self._draft, cell, "unsettled_year", "departures", sentence)
        return year

    def _price(
        self,
        line: PricedEntry,
        general: PricedEntry | None,
        added: Decimal,
        cell: Cell,
        is_sold_out: bool,
    ) -> Values:
        """A sheet of dates with no prices takes them from the sheet of tours."""
        fare = line.fare
        if not fare and general and "price" not in line.entry.listing.columns.at:
            fare = general.fare
        if fare:
            return {"price": fare.value + added, "surcharge": None}
        if not is_sold_out and "price_from" in self._draft.values:
            sentence = f'the departure "{cell.shown}" has no price of its own. Check it.'
            hold(self._draft, cell, "unclear_date_price", "departures", sentence)
        return {"price": None, "surcharge": None}

    def _add(self, row: Values, cell: Cell) -> None:
        first = self._rows.setdefault(row["start"], (row, cell))[0]
        if first != row:
            sentence = f'"{cell.shown}" is listed twice with different details. Say which is right.'
            hold(self._draft, cell, "rival_departure", "departures", sentence)

    def _weigh_undated(
        self, line: PricedEntry, mark: Cell | None, added: Decimal, general: PricedEntry | None
    ) -> None:
        draft, entry = self._draft, line.entry
        if mark:
            sentence = f'"{mark.shown}" stands beside no date. Check which departures are sold out.'
            hold(draft, mark, "unplaced_sold_out", "departures", sentence)
        if (
            line.fare
            and general
            and general.fare
            and (added or line.fare.value != general.fare.value)
        ):
            both = f'"{line.fare.cell.shown}" and "{general.fare.cell.shown}"'
            sentence = f"{both} are both printed as the price. Say which is right."
            hold(draft, line.fare.cell, "rival_price", "price_from", sentence)
        # A row that only opens its tour needs no date.
        is_opener = line is self._lines[0] and not line.fare
        is_opener |= line is self._lines[0] and all(o.entry.continues for o in self._lines[1:])
        if self._rows and "start" in entry.listing.columns.at and not is_opener:
            sentence = (
                "this row has no departure date, though others of its tour do. Check the dates."
            )
            hold(
                draft, entry.cells.get("start", entry.place), "unread_date", "departures", sentence
            )

    def _unread(self, cell: Cell) -> None:
        sentence = f'"{cell.shown}" was not understood as departure dates. Check the dates.'
        hold(self._draft, cell, "unread_date", "departures", sentence)

    def _put(self) -> None:
        draft = self._draft
        ordered = [self._rows[start] for start in sorted(self._rows)]
        rows = [row for row, _ in ordered]
        prices = {row["price"] for row in rows} - {None}
        lowest = draft.values.get("price_from")
        # One price for all the dates follows a correction of the tour's price.
        if prices == {lowest}:
            rows = [row | {"surcharge": Decimal(0)} for row in rows]
        elif prices and lowest is not None and min(prices) > lowest:
            cell = min(ordered, key=lambda one: one[0]["price"] or max(prices))[1]
            sentence = "no departure is sold at the lowest price of this tour. Check it."
            hold(draft, cell, "unclear_date_price", "price_from", sentence)
        draft.put("departures", rows, (cell.evidence() for _, cell in ordered))
        periods = list({cell.line.text: cell for cell in self._periods}.values())
        joiner = " – " if any("period_end" in line.entry.cells for line in self._lines) else "; "
        text = joiner.join(cell.line.text for cell in periods)
        draft.put("travel_period", text, (cell.evidence() for cell in periods))
        stands = "a travel period stands instead" if periods else "none is printed"
        draft.prove("departures", "taken from the file's own text" if rows else stands)
