"""Every other figure beside or around a tour's rows: taken as a charge, or asked about."""

from __future__ import annotations

import math
import re
from decimal import Decimal

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.currencies import codes_of
from tallyport.documents.lines import blank
from tallyport.packs.tours.details.charges import CHARGE_FIELDS
from tallyport.packs.tours.prices.currency import readings_of
from tallyport.packs.tours.sheets.amounts import Sum, sum_in
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.findings import hold
from tallyport.packs.tours.sheets.price import PricedEntry
from tallyport.packs.tours.sheets.remarks import Remarks, kinds_in, marks_in, remarks_in
from tallyport.packs.tours.sheets.spare import Spare, Use
from tallyport.packs.tours.sheets.vocabulary import VOCABULARY
from tallyport.packs.tours.vocabulary import WORDS

_CHANGES_THE_PRICE = (None, "surcharge", "discount")
_SURCHARGE = re.compile(VOCABULARY.pattern("surcharges"))
_SMALLEST_PRICE = 5
_MOST_REMARKS = 50


def read_charges(lines: list[PricedEntry], draft: Draft) -> None:
    fares = {line.fare.value for line in lines if line.fare}
    # The charges that are kept are those beside the lowest price.
    for line in sorted(lines, key=lambda line: line.fare.value if line.fare else math.inf):
        for spare in sorted(line.setting.spare, key=lambda one: -_childs_fare(line, one)):
            cell = line.entry.row.cells.get(spare.at)
            if cell and not cell.struck and not (line.fare and cell is line.fare.cell):
                _read_spare(line, spare, cell, draft)
        if note := line.entry.cells.get("notes"):
            _read_remarks(remarks_in([note]), line, fares, draft)
    for line in {id(line.setting): line for line in lines}.values():
        setting = line.setting
        for said in (setting.around, *setting.elsewhere):
            _read_remarks(said, line, fares, draft)
        _read_remarks(setting.over(line.entry.row), line, fares, draft, takes=False)
        # A line between the rows may be about those above it, or about all.
        _read_remarks(setting.within, line, fares, draft, takes=False, only_named=True)


def surcharge_of(line: PricedEntry, draft: Draft) -> Decimal:
    """What the row's columns of surcharges add to its price."""
    total = Decimal(0)
    for spare in line.setting.spare:
        cell = line.entry.row.cells.get(spare.at)
        found = (
            cell
            and not cell.struck
            and spare.role == "surcharge"
            and sum_in(cell, line.setting.texts)
        )
        if found and found.value:
            total += found.value
            is_foreign = _currency(found, spare.header, line, draft) != draft.values.get("currency")
            # Under "Peak" may stand a whole price, and "Supplement" may be for a single room.
            is_plain = _SURCHARGE.search(spare.header.folded)
            is_sound = line.fare and 0 < found.value <= line.fare.value * Decimal("0.6")
            if is_foreign or not (is_plain and is_sound):
                sentence = (
                    f'"{found.cell.shown}" under "{spare.header.shown}" was added to the price. '
                    "Check it."
                )
                hold(draft, found.cell, "unclear_date_price", "departures", sentence)
    return total


def _read_spare(line: PricedEntry, spare: Spare, cell: Cell, draft: Draft) -> None:
    if spare.use not in (Use.CHARGE, Use.RIVAL_PRICE, Use.UNKNOWN_FIGURES):
        return
    found, header = sum_in(cell, line.setting.texts), line.setting.header("price")
    is_fare = spare.use is Use.RIVAL_PRICE or spare.role == "child"
    if found and spare.use is Use.CHARGE and found.value:
        _take(spare.role, found, spare.header, line, draft)
    if found and (is_fare or spare.use is Use.UNKNOWN_FIGURES) and len(draft.candidates) < 20:
        place = cell.evidence()
        draft.candidates.append(
            Candidate("price_from", str(found.value), spare.header.shown, False, place)
        )
    if header and found and spare.role == "child" and _is_a_child_fare(found, spare, line, draft):
        return
    if is_fare and header and found and not (line.fare and found.value == line.fare.value):
        sentence = (
            f'the columns "{header.shown}" and "{spare.header.shown}" both hold a price, and the '
            "first was taken. Say which is right."
        )
        hold(draft, cell, "rival_price", "price_from", sentence)
    elif spare.use is Use.UNKNOWN_FIGURES or (is_fare and not header):
        is_slight = found and not found.marks and 0 < found.value < _SMALLEST_PRICE
        if any(map(str.isdigit, cell.text)) and not is_slight:
            sentence = (
                f'the column "{spare.header.shown}" is not recognised, and "{cell.shown}" could be '
                "the price or change it. Check it."
            )
            hold(draft, cell, "unrecognised_column", "price_from", sentence)


def _childs_fare(line: PricedEntry, spare: Spare) -> Decimal:
    """Of several, as with a bed and without, the dearest is open to any child."""
    cell = line.entry.row.cells.get(spare.at) if spare.role == "child" else None
    found = sum_in(cell, line.setting.texts) if cell else None
    return found.value if found else Decimal(0)


def _is_a_child_fare(found: Sum, spare: Spare, line: PricedEntry, draft: Draft) -> bool:
    """And no discount, age or tax, nor an adult's fare under the wrong header."""
    if not line.fare or not found.value:
        return True
    is_alike = _currency(found, spare.header, line, draft) == draft.values.get("currency")
    is_plain = kinds_in("roles", spare.header.folded) == ["child"] and not found.is_doubtful
    return is_alike and is_plain and line.fare.value / 4 <= found.value <= line.fare.value


def _read_remarks(
    said: Remarks,
    line: PricedEntry,
    fares: set[Decimal],
    draft: Draft,
    *,
    takes: bool = True,
    only_named: bool = False,
) -> None:
    for role, amount, cell in said.amounts[:_MOST_REMARKS]:
        if role not in _CHANGES_THE_PRICE:
            is_alone = sum(other is cell for _, _, other in said.amounts[:_MOST_REMARKS]) == 1
            if takes and is_alone and role != "child":
                name = " ".join(blank(cell.line.text, [amount.span], " ").split()).strip(" :.*•-")
                label = Cell(name, 0, cell.file, cell.sheet)
                _take(
                    role,
                    Sum(amount.value, [amount.mark] if amount.mark else [], cell),
                    label,
                    line,
                    draft,
                )
        elif amount.value not in fares and (role or amount.added or not only_named):
            sentence = f'"{cell.shown}" may change the price. Check it.'
            hold(draft, cell, "unplaced_amount", "price_from", sentence)


def _take(role: str | None, found: Sum, label: Cell, line: PricedEntry, draft: Draft) -> None:
    currency, place = _currency(found, label, line, draft), found.cell.evidence()
    name = CHARGE_FIELDS.get(role or "")
    if name and currency == draft.values.get("currency") and name not in draft.values:
        draft.put(name, found.value, [place])
    elif role == "fee" and WORDS.has("compulsory", label.folded):
        fees = draft.values.get("fees", [])
        same = next((fee for fee in fees if fee["label"] == label.text), None)
        if same is None:
            fee = {"label": label.text, "amount": found.value, "currency": currency}
            draft.put("fees", [*fees, fee], [*draft.evidence.get("fees", []), place])
        elif same["amount"] != found.value:
            sentence = f'"{found.cell.shown}" differs from an earlier row of this tour. Check it.'
            hold(draft, found.cell, "two_values", "fees", sentence)


def _currency(found: Sum, label: Cell, line: PricedEntry, draft: Draft) -> str | None:
    own: str | None = draft.values.get("currency")
    marks = found.marks or marks_in(label)
    if not marks or own in codes_of(marks):
        return own
    return readings_of(marks[0], country=line.setting.country)[0]
