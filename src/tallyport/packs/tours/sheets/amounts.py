"""The sum in a cell, and its currency."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from tallyport.documents.amounts import find_amounts
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.remarks import marks_in
from tallyport.tables.texts import Kind, Texts

_CENT = Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Sum:
    value: Decimal
    marks: list[str]
    cell: Cell
    is_doubtful: bool = False
    """Its digits are odd, or the cell holds other figures too."""


def sum_in(cell: Cell, texts: Texts) -> Sum | None:
    if cell.text == texts[cell.code] and texts.kinds[cell.code] == Kind.NUMBER:
        if "%" in cell.text:
            return None
        readings = [plain[cell.code] for plain in texts.plain.values()]
        # Money has two decimals at most, so 1.299 is over a thousand unless a workbook stored it.
        sound = [text for text in readings if text and len(text.partition(".")[2]) < 3]
        value = Decimal(next(text for text in (*sound, *readings) if text)).quantize(_CENT)
        is_odd = not sound and not texts.native[cell.code]
        return Sum(Decimal(int(value)) if value % 1 == 0 else value, marks_in(cell), cell, is_odd)
    amounts = find_amounts(cell.line, cell.folded)
    if not amounts:
        # Among words, digits with no sign are money only because their column is.
        start = next((at for at, sign in enumerate(cell.folded) if sign.isdigit()), 0)
        figure = cell.folded[start:].split(" ")[0].split("/")[0].removesuffix("pp")
        amounts = find_amounts(cell.line, (" " * start + figure).ljust(len(cell.folded)))
    if not amounts:
        return None
    first = amounts[0]
    rest = cell.folded[: first.span.start] + cell.folded[first.span.end :]
    has_more = len(amounts) > 1 or "+" in cell.text or any(map(str.isdigit, rest.replace(" 2", "")))
    marks = [first.mark] if first.mark else marks_in(cell)
    return Sum(first.value, marks, cell, first.doubtful or has_more)
