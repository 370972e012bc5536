"""The rows of a spreadsheet that one record was read from, as the review page shows them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tallyport.core.cells import Cells, Grid
from tallyport.core.draft import Draft
from tallyport.core.headers import column_letters
from tallyport.core.problems import Problem

_MOST_ROWS = 500
_OPENING_ROWS = 100
_MOST_SHEETS = 10


@dataclass(frozen=True, slots=True)
class ShownRow:
    number: int
    cells: list[tuple[int, str]]
    """Each with its column. A row that is one line of text has only that."""
    kind: str
    follows_a_gap: bool


@dataclass(frozen=True, slots=True)
class Excerpt:
    name: str
    letters: list[str]
    rows: list[ShownRow]


def excerpts_of(
    cells: Cells, draft: Draft, problems: Sequence[Problem], *, has_pages: bool
) -> list[Excerpt]:
    """Each cited row with its neighbours. A record that cites none gets the top of each sheet."""
    places = [
        *(place for found in draft.evidence.values() for place in found),
        *(problem.place for problem in problems if problem.place),
        *(candidate.evidence for candidate in draft.candidates),
    ]
    cited: dict[str | None, dict[int, str]] = defaultdict(dict)
    for place in places:
        if place.row:
            cited[place.sheet][place.row] = "cited"
    for one in draft.candidates:
        if one.role == "header" and one.evidence.row:
            cited[one.evidence.sheet][one.evidence.row] = "header"
    if not cited and not has_pages:
        shown = [grid for grid in cells.grids if not grid.hidden][:_MOST_SHEETS]
        cited = {grid.name: dict.fromkeys(range(1, _OPENING_ROWS), "cited") for grid in shown}
    return [_excerpt(cells, grid, cited[grid.name]) for grid in cells.grids if grid.name in cited]


def _excerpt(cells: Cells, grid: Grid, kinds: dict[int, str]) -> Excerpt:
    near = sorted({row + step for row in kinds for step in (-1, 0, 1)})
    numbers = [number for number in near if 0 < number <= len(grid.codes)][:_MOST_ROWS]
    texts = {number: cells.row(grid, number) for number in numbers}
    used = sorted({at for row in texts.values() for at, text in enumerate(row, 1) if text})
    rows = []
    for before, number in zip([0, *numbers], numbers, strict=False):
        own = [(at, texts[number][at - 1]) for at in used]
        is_a_line = own and own[0][1] and not any(text for _, text in own[1:])
        kind = kinds.get(number, "nearby")
        rows.append(ShownRow(number, own[:1] if is_a_line else own, kind, number > before + 1))
    return Excerpt(grid.name, list(map(column_letters, used)), rows)
