"""Values that stand in titles and banners, as columns of the records under them."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from tallyport.core.headers import BANNER, TITLE
from tallyport.tables.finding.grid import Grid, Rows, form_of
from tallyport.tables.finding.pairs import Pair, labelled_pairs
from tallyport.tables.finding.roles import Body, Role
from tallyport.tables.table import Column
from tallyport.tables.texts import EMPTY

_MOST_LABELS = 40


def banner_columns(grid: Grid, body: Body, records: Rows) -> list[Column]:
    found: dict[str, list[tuple[int, Pair]]] = defaultdict(list)
    groups: dict[int, list[str]] = defaultdict(list)
    rows = [row for row in body.pairs if row < len(body.roles) and body.roles[row] != Role.NOTE]
    _mend_labels([body.pairs[row] for row in rows])
    for row, group in zip(rows, np.searchsorted(records, rows).tolist(), strict=True):
        for pair in body.pairs[row]:
            found[pair.label].append((row, pair))
            groups[group].append(pair.label)
    labels = sorted(found, key=lambda label: -len(found[label]))[:_MOST_LABELS]
    _end_at_lookalikes(grid, found, labels, records)
    leaders = _leaders(
        set(map(tuple, groups.values())), Counter({k: len(found[k]) for k in labels})
    )
    # The label that is sometimes left out may be the first of its row.
    for label in labels[1:]:
        own, commonest = found[label], found[labels[0]]
        if len(own) < len(commonest) < 2 * len(own) and dict(own).keys() <= dict(commonest).keys():
            leaders[label] = labels[0]
    texts = [pair.value for label in labels for _, pair in found[label]]
    added = iter(grid.texts.add([text for text in texts if isinstance(text, str)]).tolist())
    columns = {}
    for label in labels:
        at = np.array([row for row, _ in found[label]])
        pairs = [pair for _, pair in found[label]]
        codes = np.array([next(added) if isinstance(p.value, str) else p.value for p in pairs])
        latest = np.searchsorted(at, records) - 1
        holds = latest >= 0
        if leader := leaders.get(label):
            # A banner that leaves a label out must not inherit the previous banner's value.
            opened = np.array([row for row, _ in found[leader]])
            holds &= at[latest] >= opened[np.searchsorted(opened, records) - 1]
        cells = np.where(holds, codes[latest], EMPTY).astype(np.int32)
        places = grid.place(at, np.array([pair.column for pair in pairs]))[latest]
        prefix = TITLE if (body.roles[at] == Role.TITLE).all() else BANNER
        columns[label] = Column(prefix + label, cells, places, grid.texts)
        if prefix == BANNER and label == labels[0] and len(records):
            _mark_empty_groups(grid, body, label, at[~np.isin(codes, cells)], records[-1])
    return [columns[label] for label in found if label in columns]


def _end_at_lookalikes(
    grid: Grid, found: dict[str, list[tuple[int, Pair]]], labels: list[str], records: Rows
) -> None:
    """A code under a misspelt label, or under none, must not leave its rows to the last group."""

    def form(pair: Pair) -> str:
        return form_of(pair.value if isinstance(pair.value, str) else grid.texts[pair.value])

    usual = found[labels[0]] if labels else []
    rare = [
        one for label in labels[1:] if 2 * len(found[label]) <= len(usual) for one in found[label]
    ]
    if not rare:
        return
    forms = {own for _, pair in usual[:200] if "0" in (own := form(pair))}
    opened = {0, *np.searchsorted(records, [row for row, _ in usual]).tolist()}
    for row, pair in rare:
        if form(pair) in forms and np.searchsorted(records, row) not in opened:
            usual.append((row, pair._replace(value="")))
    usual.sort(key=lambda one: one[0])


def _mark_empty_groups(grid: Grid, body: Body, label: str, unused: Rows, last: int) -> None:
    """Banners whose value no record has. Those at the end were taken for notes."""
    notes = (last + np.flatnonzero(body.roles[last:] == Role.NOTE)).tolist()
    body.roles[unused[body.roles[unused] == Role.BANNER]] = Role.EMPTY_GROUP
    for row in (row for row in notes if body.pairs.get(row) == labelled_pairs(grid, row)):
        if any(pair.label == label for pair in body.pairs[row]):
            body.roles[row] = Role.EMPTY_GROUP


def _mend_labels(banners: list[list[Pair]]) -> None:
    """Where no gap ends a value, its last words may have been taken for part of the next label."""
    counts = Counter((one.label, two.label) for pairs in banners for one, two in pairwise(pairs))
    shorter = {}
    for (before, label), count in counts.items():
        words = label.split(" ")
        for end in (" ".join(words[start:]) for start in range(1, len(words))):
            if counts[before, end] >= count:
                shorter[before, label] = end
    for pairs in banners if shorter else []:
        for at, (one, two) in enumerate(pairwise(pairs)):
            if one.column == two.column and (rest := shorter.get((one.label, two.label))):
                value = f"{one.value} {two.label.removesuffix(rest)}".strip()
                pairs[at : at + 2] = pairs[at]._replace(value=value), two._replace(label=rest)


def _leaders(groups: set[tuple[str, ...]], counts: Counter[str]) -> dict[str, str]:
    """For each label, the commonest one that always comes before it in a run of banners."""
    before: dict[str, set[str]] = {}
    for labels in groups:
        for at, label in enumerate(labels):
            if label in counts:
                before[label] = before.get(label, set(counts)) & set(labels[:at]) - {label}
    leaders = {
        label: max(sorted(others), key=counts.__getitem__)
        for label, others in before.items()
        if others
    }
    # A title stands once, whatever is repeated above it.
    return {label: leader for label, leader in leaders.items() if len(groups) > 1 and leader}
