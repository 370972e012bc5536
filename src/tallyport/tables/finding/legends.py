"""What a file says that its own codes mean."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from tallyport.tables.book import Book

Legend = dict[str, list[str]]
"""Each code with every explanation given for it; which column it is about is left open."""

_MOST_CELLS = 3000
_LONGEST_CODE = 12
_EXPLAINED = re.compile(
    r"(?<![\w/])(\w{1,6}) ?(?:=|[-–:] ) ?((?:(?!\w{1,6} ?(?:=|[-–] ))[^,;|=:()])+)"
)


def read_legend(book: Book, *, sheets: Iterable[int], lines: Iterable[str]) -> Legend:
    """From neighbouring cells of small sheets, and from lines such as `A = active, C = closed`."""
    legend: Legend = defaultdict(list)
    lines = list(lines)
    for cells in (book.sheets[position].cells for position in sheets):
        for row in cells.tolist() if cells.size <= _MOST_CELLS else []:
            texts = [book.texts[code] for code in row if code]
            lines += texts
            for code, meaning in pairwise(texts):
                if len(code) <= _LONGEST_CODE and len(meaning) > len(code):
                    legend[code.casefold()].append(meaning)
    for line in lines:
        for code, meaning in _EXPLAINED.findall(line):
            legend[code.casefold()].append(meaning.strip(" ."))
    return dict(legend)
