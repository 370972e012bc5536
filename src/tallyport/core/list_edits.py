"""What a person did to a list, done again to the list in another issue of the file.

A row is known by its first field. Cells of one type stand or fall together, as a price and its
surcharge do.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from tallyport.core.draft import Values
from tallyport.core.schema import FieldSpec

_ONLY_CELL = "item"


@dataclass(frozen=True, slots=True)
class Items:
    """One list, in two forms."""

    stated: list[Any]
    derived: list[Any]
    """With the cells that follow from other values worked out."""


@dataclass(slots=True)
class Carried:
    items: list[Any] = field(default_factory=list)
    kept: int = 0
    """How many of the person's edits stand."""
    overruled: list[tuple[Any, Any, Any]] = field(default_factory=list)
    """Where the file has changed too: the item as it was read, as it was set, and as it is now."""


def carry_edits(spec: FieldSpec, *, was: Items, edited: Items, now: Items) -> Carried | None:
    """None where the lists have too little in common, or their items cannot be told apart."""
    cells = spec.fields or {_ONLY_CELL: spec}
    key = next(iter(cells))
    lists = [_rows(items, key, are_rows=bool(spec.fields)) for items in (was, edited, now)]
    if any(
        len(rows) < len(items.stated) for rows, items in zip(lists, (was, edited, now), strict=True)
    ):
        return None
    old, own, new = lists
    removed, added = [k for k in old if k not in own], [k for k in own if k not in old]
    if added and old.keys().isdisjoint(new):
        return None
    renamed = dict(zip(removed, added, strict=True)) if len(removed) == len(added) else {}
    types = {cell.type for cell in cells.values()}
    groups = [[name for name, cell in cells.items() if cell.type == one] for one in sorted(types)]

    carried, result = Carried(), {k: dict(row.stated) for k, row in new.items()}
    for name, before in old.items():
        own_name = renamed.get(name, name)
        at = own_name if own_name in new else name
        if own_name not in own:
            carried.kept += result.pop(name, None) is not None
        elif at in new:
            result[at] |= _cells_kept(groups, before, own[own_name], new[at], carried)
            if at != name:
                result.pop(name, None)
        elif own_name != name:
            carried.overruled.append((before.derived, own[own_name].derived, None))
    for name in added:
        if not renamed and name not in new:
            result[name] = own[name].stated
            carried.kept += 1
    carried.items = list(result.values())
    if cells[key].type in ("date", "integer"):
        carried.items.sort(key=lambda row: row[key])
    return carried if spec.fields else _as_plain_items(carried)


@dataclass(frozen=True, slots=True)
class _Row:
    stated: Values
    derived: Values


def _rows(items: Items, key: str, *, are_rows: bool) -> dict[Any, _Row]:
    rows = (
        _Row(*pair) if are_rows else _Row(*({key: item} for item in pair))
        for pair in zip(items.stated, items.derived, strict=False)
    )
    return {_hashable(row.stated.get(key)): row for row in rows}


def _hashable(value: Any) -> Any:
    return repr(value) if isinstance(value, list) else value


def _cells_kept(
    groups: list[list[str]], was: _Row, edited: _Row, now: _Row, carried: Carried
) -> Values:
    def differ(one: Values, other: Values, names: list[str]) -> bool:
        return any((one.get(name) or None) != (other.get(name) or None) for name in names)

    kept: Values = {}
    for names in groups:
        if not differ(was.stated, edited.stated, names):
            continue
        if not differ(was.derived, now.derived, names):
            kept |= {name: edited.stated.get(name) for name in names}
        elif differ(
            edited.derived, now.derived, [n for n in names if edited.derived.get(n) is not None]
        ):
            carried.overruled.append((was.derived, edited.derived, now.derived))
    carried.kept += bool(kept)
    return kept


def _as_plain_items(carried: Carried) -> Carried:
    def plain(row: Values | None) -> Any:
        return row and row[_ONLY_CELL]

    overruled = [(plain(was), plain(own), plain(now)) for was, own, now in carried.overruled]
    return Carried(list(map(plain, carried.items)), carried.kept, overruled)
