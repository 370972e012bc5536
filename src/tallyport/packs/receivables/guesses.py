"""What unknown words probably stand for, by how their rows behave. A person is always asked."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from tallyport.tables.rules import Picked


def guess_choices(field: str, words: Mapping[str, set[str]], picked: Picked) -> dict[str, str]:
    fields = picked.fields
    if not picked.groups or not {"due_date", "amount"} <= fields.keys() or field == "paid_flag":
        return {}
    column = fields[field]
    rank = _kinds if field == "instalment_kind" else _statuses
    guesses = {}
    for code in column.column.distinct.tolist():
        word = column.column.texts[code]
        if word in words:
            ranked = rank(column.column.cells == code, picked)
            likeliest = next((choice for choice in ranked[:2] if choice in words[word]), ranked[0])
            guesses[word] = likeliest
    return guesses


def _kinds(rows: np.ndarray, picked: Picked) -> list[str]:
    groups, due = picked.groups[0], np.nan_to_num(picked.fields["due_date"].days)
    order = np.lexsort((due, groups))
    sizes = np.bincount(groups)
    position = np.empty(len(groups))
    position[order] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    from_end = (sizes[groups] - 1 - position)[rows]
    amounts = np.nan_to_num(picked.fields["amount"].sizes)
    weight = (amounts / np.maximum(np.bincount(groups, amounts)[groups], 1))[rows]
    contracts = len(np.unique(groups[rows]))
    if rows.mean() > 0.4:
        return ["monthly"]
    if (position[rows] == 0).sum() > 0.5 * contracts:
        return ["down_payment"]
    if rows.sum() > 1.2 * contracts or np.median(from_end) > 2:
        return ["balloon", "keys"]
    return ["bank_financing", "keys"] if np.median(weight) > 0.3 else ["keys", "bank_financing"]


def _statuses(rows: np.ndarray, picked: Picked) -> list[str]:
    groups, fields = picked.groups[0], picked.fields
    rows = np.isin(groups, groups[rows])
    if "paid_amount" in fields:
        paid = fields["paid_amount"].sizes > 0
    elif "paid_date" in fields:
        paid = ~np.isnan(fields["paid_date"].days)
    elif "open_balance" in fields:
        paid = ~(fields["open_balance"].sizes > 0)
    else:
        return ["active", "cancelled"] if rows.mean() > 0.4 else ["cancelled", "active"]
    if paid[rows].mean() > 0.97:
        return ["settled"]
    return ["active"] if rows.mean() > 0.4 else ["cancelled", "active"]
