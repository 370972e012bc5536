"""A tour's price, its currency and whom it pays for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.currencies import MARKS, codes_of, home_currency
from tallyport.packs.tours.prices.currency import is_plausible, readings_of
from tallyport.packs.tours.prices.wording import GROUP_SIZE
from tallyport.packs.tours.sheets.amounts import Sum, sum_in
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.entries import Entry
from tallyport.packs.tours.sheets.findings import hold
from tallyport.packs.tours.sheets.remarks import Remarks, kinds_in, marks_in
from tallyport.packs.tours.sheets.setting import Setting
from tallyport.packs.tours.sheets.vocabulary import VOCABULARY, is_sold_out
from tallyport.packs.tours.vocabulary import first_kind

_ADULT = re.compile(VOCABULARY.pattern("adults"))


@dataclass(frozen=True, slots=True)
class PricedEntry:
    """An entry with what its table says for it."""

    entry: Entry
    setting: Setting
    fare: Sum | None
    struck_out: Cell | None = None
    """The struck cell that takes the whole row off sale."""

    @classmethod
    def of(cls, entry: Entry, setting: Setting) -> PricedEntry:
        cell = entry.cells.get("price")
        return cls(entry, setting, sum_in(cell, setting.texts) if cell else None)

    def labels(self, *fields: str) -> list[Cell]:
        """The cells of this row that may say something about its price, and the price's header."""
        cells = [self.entry.cells.get(name) for name in (*fields, "price")]
        return [cell for cell in (*cells, self.setting.header("price")) if cell]

    def stated(self, what: Callable[[Remarks], dict[str, Cell]]) -> dict[str, Cell]:
        return next(filter(None, map(what, self.setting.scopes(self.entry.row))), {})


def read_price(lines: list[PricedEntry], draft: Draft) -> None:
    for line in lines:
        cell = line.entry.cells.get("price")
        if cell and not line.fare and not is_sold_out(cell.folded):
            sentence = f'"{cell.shown}" is no price. Supply one, or reject the record.'
            hold(draft, cell, "unclear_date_price", "price_from", sentence)
    priced = [(line, line.fare) for line in lines if line.fare]
    if not priced:
        return
    line, lowest = min(priced, key=lambda pair: pair[1].value)
    draft.put("price_from", lowest.value, [lowest.cell.evidence()])
    draft.candidates.append(
        Candidate("price_from", str(lowest.value), "adult", True, lowest.cell.evidence())
    )
    header = line.setting.header("price")
    draft.prove("price_from", f'labelled "{header.shown if header else ""}"')
    for own, fare in sorted(priced, key=lambda pair: pair[1] is not lowest):
        _read_basis(own, fare, draft)
        _read_currency(own, fare, draft)
        _weigh(fare, lowest, draft)
    if not draft.raised("implausible_price"):
        draft.prove("price_from", "a plausible size for its currency and duration")


def _weigh(fare: Sum, lowest: Sum, draft: Draft) -> None:
    cell, travellers = fare.cell, 2 if draft.values.get("price_basis") == "for_two" else 1
    if fare.is_doubtful or first_kind("roles", cell.folded):
        sentence = (
            f'"{cell.shown}" is more than one plain price, and was taken as {fare.value}. Check it.'
        )
        hold(draft, cell, "doubtful_number", "price_from", sentence)
    is_fair = is_plausible(fare.value / travellers, draft.values.get("currency", ""), draft)
    if not is_fair or fare.value > 3 * lowest.value:
        sentence = f'"{cell.shown}" is not a believable price for this tour. Check its digits.'
        hold(draft, cell, "implausible_price", "price_from", sentence)


def _read_currency(line: PricedEntry, fare: Sum, draft: Draft) -> None:
    country, column = line.setting.country, line.entry.cells.get("currency")
    named = dict.fromkeys(fare.marks, fare.cell)
    for cell in filter(None, (column, line.setting.header("price"))):
        named = dict.fromkeys(marks_in(cell), cell) | named
    if len(codes_of(named)) != 1:
        stated = line.stated(lambda said: said.marks)
        named |= stated if not named or codes_of([*named, *stated]) else {}
    if not named and fare.cell.sign:
        named = dict.fromkeys(marks_in(replace(fare.cell, text=fare.cell.sign)), fare.cell)
    codes, is_sure = codes_of(named), bool(named) and not (column and not marks_in(column))
    if len(codes) > 1:
        likely = [code for code in readings_of(next(iter(named)), country=country) if code in codes]
        codes = (
            [code for code in likely if is_plausible(fare.value, code, draft)] or likely or codes
        )
    elif not codes:
        unmarked = [code for code in dict.fromkeys((home_currency(country), "USD")) if code]
        fair = [code for code in unmarked if is_plausible(fare.value, code, draft)]
        codes, is_sure = [MARKS[mark][0] for mark in named] or fair or unmarked, False
    if "currency" not in draft.values:
        sources = [cell.evidence() for cell in named.values()] or [fare.cell.evidence("a guess")]
        draft.put("currency", codes[0], sources)
    if not is_sure or len(codes) > 1:
        could_be = " or ".join(dict.fromkeys(codes[:3]))
        sentence = (
            f'"{fare.cell.shown}" does not show its currency; it could be {could_be}. Confirm it.'
        )
        hold(draft, fare.cell, "unclear_currency", "currency", sentence)
    elif codes[0] != draft.values["currency"]:
        sentence = (
            f'"{fare.cell.shown}" is in another currency than the other rows of this tour. '
            "Check it."
        )
        hold(draft, fare.cell, "unclear_currency", "currency", sentence)


def _read_basis(line: PricedEntry, fare: Sum, draft: Draft) -> None:
    def labelled(table: str) -> dict[str, Cell]:
        texts = (
            (c, GROUP_SIZE.sub(" ", c.folded.replace("_", " ")))
            for c in line.labels("basis", "occupancy")
        )
        return {kind: cell for cell, text in texts for kind in kinds_in(table, text)}

    sharing = labelled("occupancy") or line.stated(lambda said: said.sharing)
    bases = labelled("basis") or line.stated(lambda said: said.bases)
    header = line.setting.header("price")
    if not bases and header and line.setting.has_child_fares and _ADULT.search(header.folded):
        bases = {"per_person": header}
    if sharing and not bases:
        bases = {"per_person": next(iter(sharing.values()))}
    for name, kinds in (
        ("price_basis", bases),
        ("occupancy", sharing if len(sharing) == 1 else {}),
    ):
        if name not in draft.values:
            draft.put(name, next(iter(kinds), None), (cell.evidence() for cell in kinds.values()))
    own = line.entry.cells.get("basis")
    is_unread = own and not (kinds_in("basis", own.folded) or kinds_in("occupancy", own.folded))
    differs = len(sharing) == 1 and draft.values["occupancy"] not in sharing
    if list(bases) != [draft.values.get("price_basis")] or "per_group" in bases or is_unread:
        sentence = f'is "{fare.cell.shown}" for one person, for two or for a group? Confirm it.'
        hold(draft, fare.cell, "unclear_basis", "price_basis", sentence)
    elif differs:
        sentence = f'"{fare.cell.shown}" is for another room share than the lowest price. Check it.'
        hold(draft, fare.cell, "rival_price", "price_from", sentence)
