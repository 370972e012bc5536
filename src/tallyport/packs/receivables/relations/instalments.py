"""The fields of one instalment."""

from __future__ import annotations

import numpy as np

from tallyport.packs.receivables.relations.weights import LIKELY, UNLIKELY, steadiness
from tallyport.tables.mapping.profile import Floats, Profile, share
from tallyport.tables.rules import Picked


def _instalment_number(column: Profile, picked: Picked) -> float | None:
    numbers = column.ordinals
    if share(numbers <= 720, column.filled) < 0.9:
        return UNLIKELY
    steps = np.diff(
        numbers[np.argsort(picked.groups[0], kind="stable")] if picked.groups else numbers
    )
    counts_up = len(steps) and (np.abs(steps) == 1).mean() > 0.5
    starts = share(numbers == 0, column.filled) < 0.2 and share(numbers == 1, column.filled) > 0
    return 0.5 if counts_up else 0.36 if starts and len(column.words) > 5 else 0.0


def _due_day(column: Profile, picked: Picked) -> float | None:
    due = picked.fields.get("due_date")
    if due is None or not due.has_months or share(column.ordinals <= 31, column.filled) < 0.95:
        return None
    return 0.37


def _due_date(column: Profile, picked: Picked) -> float | None:
    dated = float((~np.isnan(column.days)).mean())
    # Rows that only open a contract have no date.
    if amount := picked.fields.get("amount"):
        dated = share(~np.isnan(column.days), amount.filled)
    return LIKELY if dated > 0.98 else UNLIKELY


def _paid_date(column: Profile, picked: Picked) -> float | None:
    due, dated = picked.fields.get("due_date"), ~np.isnan(column.days)
    if due is None or due is column or not dated.any():
        return 0.0
    if dated.all() and np.nanmax(column.days) >= np.nanmax(due.days) - 45:
        return UNLIKELY
    return LIKELY if not dated.all() and _is_earlier(dated, due) else 0.0


def _is_earlier(rows: np.ndarray, due: Profile) -> bool:
    known = ~np.isnan(due.days)
    if not (rows & known).any() or not (~rows & known).any():
        return False
    return bool(due.days[rows & known].mean() < due.days[~rows & known].mean())


def _amount(column: Profile, picked: Picked) -> float | None:
    due = picked.fields.get("due_date")
    among = due.filled if due else np.ones(len(column.filled), bool)
    if share(column.sizes > 0, among) < 0.9:
        return UNLIKELY
    # The number of a bank slip, say.
    if column.share_matching(r"^[0-9]{9,}$") > 0.95:
        return UNLIKELY
    return LIKELY if column.has_fractions or np.nanmedian(column.sizes) > 200 else -0.01


def _ratio(column: Profile, picked: Picked) -> Floats | None:
    """To the amount, and NaN where either is nothing."""
    amount = picked.fields.get("amount")
    if amount is None or amount is column:
        return None
    sizes, amounts = np.abs(column.sizes), amount.sizes
    return np.where((sizes > 0) & (amounts > 0), sizes / np.where(amounts > 0, amounts, 1), np.nan)


def _corrected_amount(column: Profile, picked: Picked) -> float | None:
    if (ratio := _ratio(column, picked)) is None or np.isnan(ratio).all():
        return 0.0
    if not 0.8 < np.nanmedian(ratio) < 4:
        return None
    return 0.36 if (ratio >= 1).mean() > 0.95 and (ratio > 1).any() else 0.0


def _paid_amount(column: Profile, picked: Picked) -> float | None:
    if (ratio := _ratio(column, picked)) is None or np.isnan(ratio).all():
        return 0.0
    if not 0.45 < np.nanmedian(ratio) < 4:
        return None
    paid = ~np.isnan(ratio)
    if (day := picked.fields.get("paid_date")) and day.filled.any():
        agreement = (paid == ~np.isnan(day.days)).mean()
        return 0.5 if agreement > 0.9 else UNLIKELY if agreement > 0.5 else None
    due = picked.fields.get("due_date")
    if paid.all() or due is None:
        return -0.01
    return 0.5 if _is_earlier(paid, due) else UNLIKELY


def _open_balance(column: Profile, picked: Picked) -> float | None:
    if (ratio := _ratio(column, picked)) is None or np.isnan(ratio).all():
        return 0.0
    owed = ~np.isnan(ratio)
    # A running balance of the whole contract is many times one instalment.
    if share(ratio <= 1.0001, owed) < 0.9 or np.nanmedian(ratio) < 0.9:
        return None
    if (day := picked.fields.get("paid_date")) and day.filled.any():
        return 0.45 if (owed == np.isnan(day.days)).mean() > 0.8 else None
    due = picked.fields.get("due_date")
    return 0.5 if due and _is_earlier(~owed, due) else -0.01


def _paid_flag(column: Profile, picked: Picked) -> float | None:
    """The last resort, as it says neither when nor how much."""
    has_better = picked.fields.keys() & {"paid_date", "paid_amount", "open_balance"}
    varies = picked.groups and steadiness(column, picked.groups[0]) < 0.9
    return -0.3 if varies and not has_better else None


WEIGHERS = {
    "instalment_number": _instalment_number,
    "due_day": _due_day,
    "due_date": _due_date,
    "paid_date": _paid_date,
    "amount": _amount,
    "corrected_amount": _corrected_amount,
    "paid_amount": _paid_amount,
    "open_balance": _open_balance,
    "paid_flag": _paid_flag,
}
