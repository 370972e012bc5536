"""An amount as a cell of a table: its row's name, its column's headings and the table's title."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import WORDS

MOST_CELLS = 12
_LONGEST_TITLE = 32
_COUNT = re.compile(r"\d\d?(?:\s?-\s?\d\d?|\+)?")
_EMPTY_CELL = re.compile(rf"\W*(?:{WORDS.regex('no_sum')})?\W*")
_BASIS = WORDS.pattern(*WORDS.table("basis"))
_PAYER = WORDS.pattern("adult", *WORDS.table("roles"))
_COLUMN_NAME = WORDS.pattern("adult", *WORDS.table("roles"), *WORDS.table("occupancy"))


def is_figure(flyer: Flyer, line: TextLine) -> bool:
    """A cell that holds a sum, or would."""
    if _COUNT.fullmatch(line.text):
        return False
    if line not in flyer.amounts:
        return bool(_EMPTY_CELL.fullmatch(line.folded))
    return sum(map(str.isalpha, _BASIS.sub("", flyer.rest[line]))) < 4


def row_name(flyer: Flyer, line: TextLine) -> TextLine | None:
    """What stands on the left of a bare sum, beyond the row's other figures."""
    if flyer.letters(line) >= 8 and not is_figure(flyer, line):
        return None
    left = flyer.layout.left_of(line, reach=26)
    for _ in range(MOST_CELLS):
        if not left or not is_figure(flyer, left):
            break
        left = flyer.layout.left_of(left, reach=26)
    return left


def column_headings(flyer: Flyer, amount: Amount) -> Iterator[TextLine]:
    """The labels over the column of figures that this amount stands in, nearest first."""
    line = amount.span.line
    above = flyer.layout.above(line, reach=1.5)
    # In typed text, headings and sums are in order but not in line.
    if above and len(column_names(above)) == len(flyer.amounts[line]):
        yield above
    for other in flyer.layout.column_above(line, amount.span.box, reach=5):
        if _COUNT.fullmatch(other.text):
            if sum(bool(_COUNT.fullmatch(cell.text)) for cell in flyer.layout.row(other)) > 1:
                yield other
        elif other in flyer.amounts:
            if other.size > 2 * line.size:
                return
        elif flyer.letters(other) > 1 and not flyer.calendar.mentions(other):
            if not is_figure(flyer, other):
                yield other
            if flyer.sections.is_heading(other) or other.text.endswith(":"):
                return


def table_titles(flyer: Flyer, line: TextLine) -> Iterator[TextLine]:
    """What stands over the first column: its own heading, and then the table's."""
    first = row_name(flyer, line) or line
    if first is not line and len(first.text) > _LONGEST_TITLE:
        return  # Text in the next column.
    start = first.box._replace(right=min(first.box.right, first.box.left + 3 * first.em))
    for other in islice(flyer.layout.column_above(first, start, reach=2), MOST_CELLS):
        beside = flyer.layout.right_of(other, reach=26)
        if other in flyer.amounts or (beside and is_figure(flyer, beside)):
            continue
        if len(other.text) > _LONGEST_TITLE or not is_set_as_heading(flyer, other):
            return
        # A row of the head, such as "Luggage", says nothing of the sums under it.
        if not (column_names(other) or (beside and WORDS.has("roles.fee", other.folded))):
            yield other
        if flyer.sections.is_heading(other) or not (beside or column_names(other)):
            return


def is_set_as_heading(flyer: Flyer, line: TextLine) -> bool:
    is_marked = line.text.isupper() or line.text.endswith(":") or line.line.bold
    is_short = len(line.line.words) < 3 or WORDS.has("price", line.folded)
    return is_marked or is_short or flyer.sections.is_heading(line) or bool(column_names(line))


def column_names(line: TextLine) -> list[re.Match[str]]:
    """If the line is several headings run together, as in "Twin Triple Child"."""
    names, payers = list(_COLUMN_NAME.finditer(line.folded)), len(_PAYER.findall(line.folded))
    is_prose = "," in line.text or 3 * sum(len(name[0]) for name in names) < len(line.text)
    return names if max(payers, len(names) - payers) > 1 and not is_prose else []


def name_over(flyer: Flyer, heading: TextLine, amount: Amount) -> str | None:
    """Of headings run together, those of this amount's column."""
    line = amount.span.line
    names = column_names(heading) if heading.box.bottom <= line.box.centre_y else []
    row = [line, *flyer.layout.row(line)] if names else []
    cells = [cell for cell in row if cell.box.shared_width(heading.box) > 0]
    sums = [one for cell in cells for one in flyer.amounts.get(cell, []) if one.value > 31]
    if len(sums) < 2 or amount not in sums:
        return None
    sums.sort(key=lambda one: one.span.box.left)
    if len(sums) == len(names):
        return names[sums.index(amount)][0]

    def under(name: re.Match[str]) -> Amount:
        middle = heading.span(*name.span()).box.centre_x
        return min(sums, key=lambda one: abs(one.span.box.centre_x - middle))

    return " ".join(name[0] for name in names if under(name) is amount)
