"""A reading as Markdown: columns in reading order, headings by size, grids as tables."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from statistics import median

from tallyport.core.cells import Cells, Grid
from tallyport.core.headers import column_letters
from tallyport.core.reading import Line, Reading

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]|^[#+=-]")
_BULLET = re.compile(r"(?:[•●▪✓✔*]|-(?!\d))\s*")


def to_markdown(reading: Reading) -> str:
    if reading.cells and (not reading.pages or _is_delimited(reading.cells)):
        return "\n\n".join(_sheet(reading.cells, grid) for grid in reading.cells.grids) + "\n"
    pages = []
    for page in reading.pages:
        lines = [line for line in page.lines if line.words]
        body = median(line.size for line in lines) if lines else 0.0
        pages.append("\n\n".join([f"<!-- page {page.number} -->", *_blocks(lines, body)]))
    return "\n\n".join(pages) + "\n"


def _is_delimited(cells: Cells) -> bool:
    """A short text has pages as well as cells, since it could be prose with commas."""
    counts = [sum(map(bool, row)) for grid in cells.grids for row in grid.codes if any(row)]
    return cells.format == "csv" and median(counts or [0]) > 2


def _sheet(cells: Cells, grid: Grid) -> str:
    """With the letters and numbers by which evidence names its cells."""
    width = max(map(len, grid.codes), default=0)
    rows = [["", *map(column_letters, range(1, width + 1))], ["---"] * (width + 1)]
    for number, codes in enumerate(grid.codes, start=1):
        if any(codes):
            texts = ("<br>".join(_escaped(text).splitlines()) for text in cells.row(grid, number))
            rows.append([str(number), *texts])
    heading = f"## {_escaped(grid.name)}{' (hidden)' * grid.hidden}\n\n" if grid.name else ""
    return heading + "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _blocks(lines: list[Line], body: float) -> Iterator[str]:
    """Cut the page at its widest empty strips until single rows or a table remain."""
    rows = _strips(lines, lambda line: _core(line.box.top, line.box.bottom))
    columns = _strips(lines, lambda line: (line.box.left, line.box.right))
    if _is_table(rows, columns):
        yield _table(rows, columns)
    elif len(columns) > 1 and len(rows) > 1:
        for column in columns:
            yield from _blocks(column, body)
    elif len(runs := _runs(rows)) > 1:
        for run in runs:
            yield from _blocks(run, body)
    elif lines:
        ordered = sorted(
            lines, key=lambda line: line.box.top if len(columns) == 1 else line.box.left
        )
        yield "  \n".join(_styled(line, body) for line in ordered)


def _runs(rows: list[list[Line]]) -> list[list[Line]]:
    """Consecutive rows that share a gutter, or that have none."""
    runs: list[list[Line]] = []
    for row in rows:
        if runs and _has_gutter(runs[-1] + row) == _has_gutter(runs[-1]) >= _has_gutter(row):
            runs[-1] += row
        else:
            runs.append(list(row))
    return runs


def _has_gutter(lines: list[Line]) -> bool:
    return len(_strips(lines, lambda line: (line.box.left, line.box.right))) > 1


def _core(top: float, bottom: float) -> tuple[float, float]:
    """Boxes of neighbouring lines overlap a little; their middle halves do not."""
    quarter = (bottom - top) / 4
    return top + quarter, bottom - quarter


def _strips(lines: list[Line], extent: Callable[[Line], tuple[float, float]]) -> list[list[Line]]:
    strips: list[list[Line]] = []
    edge = -1.0
    for line in sorted(lines, key=extent):
        start, end = extent(line)
        if start > edge:
            strips.append([])
        strips[-1].append(line)
        edge = max(edge, end)
    return strips


def _is_table(rows: list[list[Line]], columns: list[list[Line]]) -> bool:
    cells = [line for row in rows for line in row]
    return (
        min(len(rows), len(columns)) > 1
        and len(cells) >= 0.75 * len(rows) * len(columns)
        and all(len(row) <= len(columns) for row in rows)
        and median(len(line.text) for line in cells) <= 25
    )


def _table(rows: list[list[Line]], columns: list[list[Line]]) -> str:
    members = [set(column) for column in columns]
    grid = [
        [" ".join(_inline(line) for line in row if line in column) for column in members]
        for row in rows
    ]
    grid.insert(1, ["---"] * len(columns))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in grid)


def _styled(line: Line, body: float) -> str:
    if line.size >= 1.4 * body:
        return f"{'#' if line.size >= 2.5 * body else '##'} {_inline(line)}"
    if bullet := _BULLET.match(line.text):
        return f"- {_inline(line, skip=len(bullet[0].rstrip()))}"
    return f"**{_inline(line)}**" if line.bold else _inline(line)


def _inline(line: Line, *, skip: int = 0) -> str:
    pieces = []
    kept = [replace(word, text=word.text[skip:]) for word in line.words[:1] if word.text[skip:]]
    for struck, words in groupby([*kept, *line.words[1:]], key=lambda word: word.struck):
        text = _escaped(" ".join(word.text for word in words))
        pieces.append(f"~~{text}~~" if struck else text)
    return " ".join(pieces)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
