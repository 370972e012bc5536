"""HTML tables and Excel's old XML, which many systems save under the name .xls."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.books.delimited import in_utf8
from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.tables.book import Book, Merge

_WIDEST_SPAN = 1000
_WIDEST_ROW = 16_384
"""With its empty cells, of which a spreadsheet can have so many."""
_WIDE_GAP = re.compile(r"(?<=\S)[ \u00a0]{3,}(?=\S)")
_OUTSIDE_TABLES = "//*[self::h1 or self::h2 or self::h3 or self::p][not(ancestor::table)]"


def read_markup(path: Path) -> Book:
    content = re.sub(r"^\s*<\?xml[^>]*>", "", in_utf8(path).decode())
    limits.check_tags(content.count("<"), most=limits.MAX_TABLE_TAGS)
    # The HTML parser fetches nothing and expands no entities of the file's own.
    root: Any = etree.fromstring(content, etree.HTMLParser(huge_tree=True))
    gatherer = Gatherer()
    if root is not None:
        for hidden in root.xpath("//script | //style | //comment"):
            hidden.clear(keep_tail=True)
        for line_break in root.iter("br"):
            line_break.tail = f" {line_break.tail or ''}"
        sheets = {
            sheet.get("ss:name", ""): sheet.xpath(".//row") for sheet in root.iter("worksheet")
        } or {"": root.xpath(f"//tr[not(.//tr)] | //caption | {_OUTSIDE_TABLES}")}
        for name, rows in sheets.items():
            merges: list[Merge] = []
            gatherer.add_sheet(name, _rows(rows, merges), merges=merges)
    return gatherer.book("html")


def _rows(elements: Iterable[Any], merges: list[Merge]) -> Iterator[list[Any]]:
    covered_until: dict[int, int] = {}
    number = -1
    for element in elements:
        left_out = max(0, _count(element, "ss:index", most=limits.MAX_ROWS) - number - 2)
        yield from [[]] * left_out
        number += 1 + left_out
        is_row = element.tag in ("tr", "row")
        values: list[Any] = []
        for cell in element.iterchildren("td", "th", "cell") if is_row else [element]:
            values += [""] * (_count(cell, "ss:index") - 1 - len(values))
            while covered_until.get(len(values), -1) >= number:
                values.append("")
            across = max(1, _count(cell, "colspan"), _count(cell, "ss:mergeacross") + 1)
            down = max(1, _count(cell, "rowspan"), _count(cell, "ss:mergedown") + 1)
            if across > 1 or down > 1:
                left = len(values)
                merges.append((number, left, number + down - 1, left + across - 1))
                covered_until |= dict.fromkeys(range(left, left + across), number + down - 1)
            values += [_value(cell), *[""] * (across - 1)]
            if len(values) > _WIDEST_ROW:
                raise limits.too_many_cells()
        yield values


def _count(cell: Any, attribute: str, most: int = _WIDEST_SPAN) -> int:
    text = cell.get(attribute, "")
    return min(int(text), most) if text.isdecimal() and len(text) < 9 else 0


def _value(cell: Any) -> Any:
    # A wide gap is kept, as it may part the values of a banner.
    parts = _WIDE_GAP.split("".join(cell.itertext()).strip())
    text = "  ".join(" ".join(part.split()) for part in parts)
    is_number = len(cell) and cell[0].get("ss:type") == "Number"
    return (
        float(text) if is_number and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text) else text
    )
