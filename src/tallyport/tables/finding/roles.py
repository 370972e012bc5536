"""What each row under a header is, as far as its own cells tell."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tallyport.core.text import fold
from tallyport.tables.dates import read_stamp
from tallyport.tables.finding.grid import Grid, value_columns
from tallyport.tables.finding.header import Header, label_share
from tallyport.tables.finding.pairs import Pair, heading_pairs, labelled_pairs, opens_with_label
from tallyport.tables.texts import Kind, Mask

_SAMPLED = 5000


class Role(IntEnum):
    RECORD = 0
    EMPTY = 1
    TITLE = 2
    HEADER = 3
    PAGE_HEADER = 4
    BANNER = 5
    HEADING = 6
    NOTE = 7
    TOTAL = 8
    STATISTIC = 9
    NO_VALUES = 10

    @property
    def reason(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(slots=True)
class Body:
    roles: NDArray[np.uint8]
    """For every row of the grid down to the table's end."""
    thin: Mask
    """Rows of numbers that lack what records have."""
    worded: Mask
    """Rows with a word for a total, and no date."""
    dated: bool
    pairs: dict[int, list[Pair]] = field(default_factory=dict)


def assign_roles(grid: Grid, header: Header) -> Body:
    start = header.rows[-1] + 1
    kinds = grid.kinds
    counts = np.count_nonzero(kinds, axis=1)
    roles = np.where(counts > 0, Role.RECORD, Role.EMPTY).astype(np.uint8)
    titles = np.flatnonzero(counts[: header.rows[0]]).tolist()
    roles[titles] = Role.TITLE
    roles[header.rows] = Role.HEADER
    for row in header.rows:
        roles[_copies(grid, row, start)] = Role.PAGE_HEADER
    shape = _Shape(grid, np.flatnonzero(roles == Role.RECORD))
    body = Body(roles, shape.thin(), shape.worded(), shape.dated)
    for row in titles:
        body.pairs[row] = labelled_pairs(grid, row)
    judge = _Judge(grid, header, shape, body, titles)
    for row in np.flatnonzero((roles == Role.RECORD) & shape.odd()).tolist():
        if judge.starts_another_table(row):
            body.roles = roles[: _start_of_titles(roles, row)]
            break
        roles[row] = judge.role_of(row)
    _mark_the_end(grid, body, shape)
    return body


def _copies(grid: Grid, row: int, start: int) -> NDArray[np.intp]:
    column = grid.filled(row)[0]
    maybe = start + np.flatnonzero(grid.cells[start:, column] == grid.cells[row, column])
    copies: NDArray[np.intp] = maybe[(grid.cells[maybe] == grid.cells[row]).all(axis=1)]
    return copies


class _Shape:
    """What the table's records are usually like, and how each row compares."""

    def __init__(self, grid: Grid, rows: NDArray[np.intp]) -> None:
        kinds, self._grid = grid.kinds, grid
        sample = kinds[rows[:: max(1, len(rows) // _SAMPLED)]]
        self.typed = value_columns(sample)
        self.values = np.count_nonzero((kinds >= Kind.NUMBER) & self.typed, axis=1)
        valued = sample[((sample >= Kind.NUMBER) & self.typed).any(axis=1)]
        usual = valued if len(valued) else sample
        if not len(usual):
            usual = np.zeros((1, kinds.shape[1]), np.uint8)
        self.usual_columns: Mask = (usual > Kind.EMPTY).mean(axis=0) >= 0.6
        self.text_columns: Mask = (usual == Kind.TEXT).any(axis=0) & ~self.typed
        self.usual_words = float(np.median(np.isin(usual, (Kind.TEXT, Kind.DATE)).sum(axis=1)))
        self.numbered_days = _numbered_days(grid, rows[:_SAMPLED], self.usual_columns)
        self.dated = bool(
            (usual == Kind.DATE).any(axis=1).mean() >= 0.5 or self.numbered_days.any()
        )
        self.words = np.count_nonzero(kinds == Kind.TEXT, axis=1)
        self.dates = np.count_nonzero(kinds == Kind.DATE, axis=1)
        self.misplaced = np.count_nonzero(kinds[:, self.typed] == Kind.TEXT, axis=1)
        self.lacking = np.count_nonzero(kinds[:, self.usual_columns] == Kind.EMPTY, axis=1)

    def thin(self) -> Mask:
        few_words = self.words + self.dates <= max(1, min(2, self.usual_words - 1))
        unlike = (self.lacking > 0) | (self.misplaced > 0)
        thin: Mask = few_words & unlike & (self.values > 0) & (self.dates == 0)
        thin &= ~self._grid.cells[:, self.numbered_days].any(axis=1)
        return thin

    def worded(self) -> Mask:
        grid = self._grid
        is_total = grid.texts.matching(f"(?i){grid.vocabulary.totals.pattern}|(?i)somat[oó]rio")
        undated = np.flatnonzero((self.dates == 0) & (self.values > 0))
        worded = np.zeros(len(grid), bool)
        worded[undated] = is_total[grid.cells[undated]].any(axis=1)
        return worded

    def odd(self) -> Mask:
        if not self.typed.any():
            return np.asarray(self.words + self.dates < 2)
        odd: Mask = (self.values == 0) | (self.misplaced > 0)
        # A lone number or date beside a label, as in a footer.
        odd |= (self.values == 1) & (self.words <= 1) & (self.lacking > 1)
        return odd


def _numbered_days(grid: Grid, rows: NDArray[np.intp], usual: Mask) -> Mask:
    """The columns of dates that are written as plain numbers."""
    found = np.zeros(len(usual), bool)
    for column in np.flatnonzero(usual):
        codes = np.unique(grid.cells[rows[:300], column])
        texts = [grid.texts[code] for code in codes[grid.texts.kinds[codes] == Kind.NUMBER]]
        days = [stamp.dmy for text in texts if (stamp := read_stamp(text, bare=text.isdigit()))]
        years = [day.year for day in days if day]
        found[column] = len(texts) > 2 and len(years) == len(texts) and np.ptp(years) < 40
    return found


class _Judge:
    def __init__(
        self, grid: Grid, header: Header, shape: _Shape, body: Body, titles: list[int]
    ) -> None:
        self._grid, self._shape, self._body = grid, shape, body
        self._names = header.names
        self._all_names = {label for labels in header.names for label in labels}
        self._titles = {grid.line(row) for row in titles}
        self._page = re.compile(rf"{grid.vocabulary.pattern('page_marks')}(\W+\w+)?\W*\d")
        self._records_above = np.cumsum(shape.values * (body.roles == Role.RECORD) > 0)

    def starts_another_table(self, row: int) -> bool:
        grid, shape = self._grid, self._shape
        if shape.words[row] < 2 or not self._records_above[row - 1] or shape.values[row]:
            return False
        texts = [grid.texts[code] for code in grid.cells[row].tolist() if code]
        if self._has_the_names(texts):
            return not self._repeats_header(row)
        if any(map(opens_with_label, texts)):
            return False
        if self._body.roles[row - 1] == Role.RECORD or label_share(grid, row, shape.typed) < 0.5:
            return False
        follows = bool((grid.kinds[row + 1 : row + 4] >= Kind.NUMBER).any())
        labels = sum(map(grid.vocabulary.knows, texts))
        after_gap = Role.EMPTY in self._body.roles[max(0, row - 3) : row]
        is_wider = sum(not self._names[column] for column in grid.filled(row)) > 1
        titled = is_wider and Role.HEADING in self._body.roles[max(0, row - 3) : row]
        unlike_a_banner = titled or (after_gap and not any(map(_has_digit, texts)))
        return follows and (labels > 0.5 * len(texts) or unlike_a_banner)

    def _has_the_names(self, texts: list[str]) -> bool:
        named = sum(" ".join(text.split()) in self._all_names for text in texts)
        return len(texts) > 1 and named >= 0.7 * len(texts)

    def _repeats_header(self, row: int) -> bool:
        """The same names in other places are another table's header."""
        texts = {c: " ".join(self._grid.text(row, c).split()) for c in self._grid.filled(row)}
        return self._has_the_names(list(texts.values())) and all(
            text in self._names[column] or text not in self._all_names
            for column, text in texts.items()
        )

    def role_of(self, row: int) -> Role:
        grid, shape, body = self._grid, self._shape, self._body
        if shape.lacking[row] == 0 and shape.values[row] > shape.misplaced[row]:
            return Role.RECORD
        if body.worded[row]:
            return Role.RECORD
        pairs = labelled_pairs(grid, row)
        filled = grid.filled(row)
        if 2 * len(pairs) < 0.6 * len(filled):
            pairs = []
        if not pairs and self._is_record(row, filled):
            return Role.RECORD
        line = grid.line(row)
        is_page_mark = len(pairs) < 4 and self._page.search(fold(line))
        if is_page_mark or (not pairs and (line in self._titles or self._repeats_header(row))):
            return Role.PAGE_HEADER
        if not (grid.kinds[row] > Kind.PLACEHOLDER).any():
            return Role.EMPTY
        body.pairs[row] = pairs or heading_pairs(grid, row)
        return Role.BANNER if pairs else Role.HEADING

    def _is_record(self, row: int, filled: list[int]) -> bool:
        """A record that lacks its values is still one, and is held for them."""
        grid, shape = self._grid, self._shape
        if shape.values[row]:
            return not (shape.misplaced[row] and self._page.search(fold(grid.line(row))))
        marks = np.isin(grid.kinds[row], (Kind.PLACEHOLDER, Kind.ERROR)) & shape.typed
        in_place = int(shape.text_columns[filled].sum())
        if marks.any() and in_place:
            return True
        enough = max(2, 0.5 * (shape.usual_columns & shape.text_columns).sum())
        return in_place >= enough and shape.usual_words >= 2 and not self._repeats_header(row)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _start_of_titles(roles: NDArray[np.uint8], header: int) -> int:
    """The next table's titles go with it."""
    row = header
    while roles[row - 1] in (Role.EMPTY, Role.HEADING, Role.BANNER) and header - row < 4:
        row -= 1
    return row


def _mark_the_end(grid: Grid, body: Body, shape: _Shape) -> None:
    """Under the last full record, headings are notes and lone figures are statistics."""
    roles = body.roles
    statistic = re.compile(grid.vocabulary.pattern("statistics"))
    for row in np.flatnonzero(roles != Role.EMPTY)[::-1].tolist():
        if roles[row] in (Role.HEADING, Role.BANNER):
            roles[row] = Role.NOTE
        elif roles[row] == Role.RECORD and not body.worded[row]:
            alone = len(grid.filled(row)) == 1 and shape.usual_columns.sum() > 2
            unlike = body.thin[row] or shape.misplaced[row]
            if unlike and shape.words[row] == 1 and statistic.match(fold(grid.line(row))):
                roles[row] = Role.STATISTIC
            elif (alone and roles[row - 1] != Role.RECORD and shape.dates[row]) or (
                shape.values[row] == 0 and roles[row - 1] != Role.RECORD and shape.typed.any()
            ):
                roles[row] = Role.NOTE
            else:
                break
