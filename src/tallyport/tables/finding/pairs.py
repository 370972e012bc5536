"""Labels and their values in a title or banner: `Contract: 17   Buyer: Ana`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from tallyport.tables.finding.grid import Grid
from tallyport.tables.vocabulary import Vocabulary

_COLON = re.compile(r"(?<!\d):(?!//)|:(?!\d\d(?![\d/.,])|//)")
_GAP = re.compile(r"\s{2,}|\s*[|;\t\n•·]\s*|\s[-–—/]\s|,\s")
_PARTS = re.compile(r"\s{2,}|\s*[|;\t\n•·]\s*|\s[-–—]\s")
_LONGEST_LABEL = 40


class Pair(NamedTuple):
    label: str
    value: str | int
    """Text, or the code of a cell that holds the whole value."""
    column: int


def opens_with_label(text: str) -> bool:
    colon = _COLON.search(text, 0, _LONGEST_LABEL + 4)
    return colon is not None and any(map(str.isalpha, text[: colon.start()]))


def labelled_pairs(grid: Grid, row: int) -> list[Pair]:
    """Nothing unless the row opens with a label."""
    codes = grid.cells[row].tolist()
    cells = [(column, code, grid.texts[code]) for column, code in enumerate(codes) if code]
    if not cells:
        return []
    if not any(":" in text and opens_with_label(text) for _, _, text in cells[:2]):
        return _alternating(cells, grid.vocabulary)
    pairs: list[Pair] = []
    waiting = False
    for column, code, text in cells:
        if waiting and not text.endswith(":"):
            pairs[-1] = Pair(pairs[-1].label, code, column)
            waiting = False
        elif text.find(":") == len(text) - 1:
            pairs.append(Pair(text[:-1].strip(), "", column))
            waiting = True
        elif ":" in text:
            found = split_pairs(text, grid.vocabulary)
            pairs += [Pair(label, value, column) for label, value in found]
            waiting = bool(found) and not found[-1][1]
    return pairs


def _alternating(cells: list[tuple[int, int, str]], vocabulary: Vocabulary) -> list[Pair]:
    """Labels with no colon, each in the cell before its value."""
    labels, values = cells[::2], cells[1::2]
    if len(labels) != len(values) or not all(vocabulary.knows(text) for _, _, text in labels):
        return []
    if all(vocabulary.knows(text) for _, _, text in values):
        return []
    return [
        Pair(label, code, column)
        for (_, _, label), (column, code, _) in zip(labels, values, strict=True)
    ]


def split_pairs(text: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    first, *middles = _COLON.split(text)
    label, pairs = _last_part(first.strip(), vocabulary), []
    for middle in middles[:-1]:
        value, following = _value_and_label(middle.rstrip(), vocabulary)
        pairs.append((label, value))
        label = following
    pairs += [(label, last.strip()) for last in middles[-1:]]
    return [(label, value) for label, value in pairs if 0 < len(label) <= _LONGEST_LABEL]


@lru_cache(maxsize=1000)
def _last_part(text: str, vocabulary: Vocabulary) -> str:
    gap = _last_gap(text, vocabulary)
    return text[gap.end() :] if gap else text


def _last_gap(text: str, vocabulary: Vocabulary) -> re.Match[str] | None:
    """A slash after a label's word is part of the label, as in "CPF / CNPJ"."""
    for gap in reversed(list(_GAP.finditer(text))):
        if gap[0] != " / " or not vocabulary.knows(text[: gap.start()].rpartition(" ")[2]):
            return gap
    return None


def _value_and_label(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    gap = _last_gap(text, vocabulary)
    if gap and len(label := text[gap.end() :]) <= _LONGEST_LABEL and not label[:1].isdigit():
        # A comma may as well be part of a name, as in "Acme, Inc."
        first, _, rest = label.partition(" ")
        if gap[0] != ", " or not rest or vocabulary.knows(first):
            return text[: gap.start()].strip(), label
    words = text.split()
    start = len(words) - 1
    for earlier in range(len(words) - 2, max(0, len(words) - 5), -1):
        if vocabulary.knows(" ".join(words[earlier:])) and not vocabulary.is_filler(words[earlier]):
            start = earlier
    return " ".join(words[:start]), " ".join(words[start:])


def heading_pairs(grid: Grid, row: int) -> list[Pair]:
    """The parts of a heading with no colon, named by their first words or else by position."""
    parts = [
        (part, column)
        for column in grid.filled(row)
        for part in _PARTS.split(grid.text(row, column))
        if part
    ]
    pairs = []
    for number, (part, column) in enumerate(parts, 1):
        first, _, rest = part.partition(" ")
        if rest[:1] and any(map(str.isdigit, rest)) and grid.vocabulary.knows(first):
            pairs.append(Pair(first, rest, column))
        else:
            pairs.append(Pair(f"{number} of {len(parts)}" if len(parts) > 1 else "", part, column))
    return pairs
