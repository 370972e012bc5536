"""What a column's values, beside the other columns, say about which field it is."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import polars as pl

from tallyport.core.headers import SHEET
from tallyport.packs.receivables.tax_ids import OTHER_FORMS, has_right_digits, tidy_tax_ids
from tallyport.tables.mapping.profile import Floats, Profile
from tallyport.tables.rules import Picked

_LIKELY, _PROVEN, _UNLIKELY = 0.4, 0.75, -0.3
_NAME = r"^\pL[\pL.,'’&-]*( +[\pL.,'’&/-]+)+$"
_SHARED = ("unit", "buyer_name", "buyer_tax_id", "sale_date", "sale_price")
Weigher = Callable[[Profile, Picked], float | None]


def _share(found: np.ndarray, among: np.ndarray) -> float:
    return float(found[among].mean()) if among.any() else 0.0


def _contracts(picked: Picked) -> int:
    return int(picked.groups[0].max()) + 1 if picked.groups else 0


def _per_contract(values: Floats, picked: Picked, combine: np.ufunc) -> Floats:
    """For each row, the least or the most in its contract."""
    groups = picked.groups[0]
    found = np.full(groups.max() + 1, np.nan)
    combine.at(found, groups, values)
    return found[groups]


def _project(column: Profile, picked: Picked) -> float | None:
    if column.name == SHEET:
        return 0.55
    is_few = 1 < len(column.words) <= max(8, _contracts(picked) / 3) or not column.column.is_tabular
    is_name = column.share_matching(r"^\pL.* .*\pL{3}|^\pL{3}.* \w") > 0.6
    if contract := picked.fields.get("contract"):
        same = contract.carried[1:] == contract.carried[:-1]
        numbers = contract.groups_with(None)
        if same.mean() >= 0.3:
            splits = _share(column.carried[1:] != column.carried[:-1], same) > 0.03
        else:
            # Numbers may repeat across projects, but then the buyers differ too.
            shared = [picked.fields[name] for name in _SHARED if name in picked.fields]
            unique = all((other.constancy(numbers) or 1) > 0.9 for other in shared)
            splits = bool(shared) and unique and (column.constancy(numbers) or 1) < 0.7
        if splits:
            return None
    return 0.38 if is_few and is_name else 0.0


def _contract(column: Profile, picked: Picked) -> float | None:
    """It is the column that the most others follow, and that has each due date about once."""
    cells = column.carried
    if not 1 < len(column.words) < 0.6 * len(cells):
        # One number a row is an instalment's own, unless each contract has but one.
        return _UNLIKELY * (len(cells) > 30 and len(column.words) > 1)
    project = picked.fields.get("project")
    groups = column.groups_with(project)
    if due := picked.fields.get("due_date"):
        pairs = np.unique(groups * (due.column.cells.max() + 1) + due.column.cells)
        if len(pairs) < 0.3 * len(cells):
            return _UNLIKELY
    shared = [picked.fields[name] for name in _SHARED if name in picked.fields]
    followed = min((other.constancy(groups) or 1 for other in shared), default=1)
    if followed < 0.3:
        return _UNLIKELY
    together = float((cells[1:] == cells[:-1]).mean())
    is_code = column.share_matching(r"^.{0,18}\d.{0,4}$") > 0.9 and not column.has_fractions
    return (0.2 + 0.1 * together + 0.1 * (followed == 1)) * is_code


def _unit(column: Profile, picked: Picked) -> float | None:
    short = column.share_matching(r"^.{0,15}\d.{0,8}$") > 0.9 and column.number_share < 0.5
    return 0.36 if short and len(column.words) > 0.25 * _contracts(picked) > 0 else 0.0


def _buyer_name(column: Profile, picked: Picked) -> float | None:
    if column.share_matching(r"\pL{2}") < 0.5:
        return None
    many = len(column.words) > 0.5 * _contracts(picked) > 0
    return _LIKELY if many and column.share_matching(_NAME) > 0.8 else 0.0


def _buyer_tax_id(column: Profile, picked: Picked) -> float | None:
    if column.share_matching(r"\d.*\d.*\d|\*") < 0.5:
        return None
    ids = tidy_tax_ids(pl.Series(column.words), country="BR")
    brazilian = len(ids) > 2 and has_right_digits(ids).mean() > 0.7
    if brazilian or column.share_matching(OTHER_FORMS) > 0.7:
        return _PROVEN if len(ids) > 2 else 0.0
    return 0.0 if column.share_matching(r"^.{7,}$") > 0.8 else _UNLIKELY


def _sale_date(column: Profile, picked: Picked) -> float | None:
    if not picked.groups or "due_date" not in picked.fields:
        return 0.0
    gap = _per_contract(picked.fields["due_date"].days, picked, np.fmin) - column.days
    known = ~np.isnan(gap)
    if _share(gap >= -45, known) < 0.7 or _share(gap > 7000, known) > 0.3:
        return None
    return 0.37 if len(column.words) > 2 else 0.0


def _sale_price(column: Profile, picked: Picked) -> float | None:
    if not picked.groups or "amount" not in picked.fields:
        return 0.0
    amounts = picked.fields["amount"].sizes
    known = column.sizes > 0
    largest = _per_contract(amounts, picked, np.fmax)
    if _share(column.sizes >= 0.9 * largest, known) < 0.7:
        return None
    if _is_the_sum(column, picked):
        return 0.6
    return 0.37 if _share(column.sizes < 2000 * largest, known) > 0.9 else _UNLIKELY


def _is_the_sum(column: Profile, picked: Picked) -> bool:
    groups = picked.groups[0]
    sums = np.bincount(groups, np.nan_to_num(picked.fields["amount"].sizes))[groups]
    return _share(np.abs(column.sizes - sums) < 1, column.sizes > 0) > 0.6


def _income(least: float, most: float) -> Weigher:
    """Between so many times the usual instalment."""

    def weigh(column: Profile, picked: Picked) -> float | None:
        known = column.sizes > 0
        if "amount" not in picked.fields or not known.any():
            return 0.0
        times = np.median(column.sizes[known]) / np.nanmedian(picked.fields["amount"].sizes)
        return 0.36 if least <= times <= most and len(column.words) > 2 else -0.01

    return weigh


def _instalment_number(column: Profile, picked: Picked) -> float | None:
    numbers = column.ordinals
    if _share(numbers <= 720, column.filled) < 0.9:
        return _UNLIKELY
    steps = np.diff(
        numbers[np.argsort(picked.groups[0], kind="stable")] if picked.groups else numbers
    )
    counts_up = len(steps) and (np.abs(steps) == 1).mean() > 0.5
    starts = _share(numbers == 0, column.filled) < 0.2 and _share(numbers == 1, column.filled) > 0
    return 0.5 if counts_up else 0.36 if starts and len(column.words) > 5 else 0.0


def _due_day(column: Profile, picked: Picked) -> float | None:
    due = picked.fields.get("due_date")
    if due is None or not due.has_months or _share(column.ordinals <= 31, column.filled) < 0.95:
        return None
    return 0.37


def _due_date(column: Profile, picked: Picked) -> float | None:
    dated = float((~np.isnan(column.days)).mean())
    # Rows that only open a contract have no date.
    if amount := picked.fields.get("amount"):
        dated = _share(~np.isnan(column.days), amount.filled)
    return _LIKELY if dated > 0.98 else _UNLIKELY


def _paid_date(column: Profile, picked: Picked) -> float | None:
    due, dated = picked.fields.get("due_date"), ~np.isnan(column.days)
    if due is None or due is column or not dated.any():
        return 0.0
    if dated.all() and np.nanmax(column.days) >= np.nanmax(due.days) - 45:
        return _UNLIKELY
    return _LIKELY if not dated.all() and _is_earlier(dated, due) else 0.0


def _is_earlier(rows: np.ndarray, due: Profile) -> bool:
    known = ~np.isnan(due.days)
    if not (rows & known).any() or not (~rows & known).any():
        return False
    return bool(due.days[rows & known].mean() < due.days[~rows & known].mean())


def _amount(column: Profile, picked: Picked) -> float | None:
    due = picked.fields.get("due_date")
    among = due.filled if due else np.ones(len(column.filled), bool)
    if _share(column.sizes > 0, among) < 0.9:
        return _UNLIKELY
    return _LIKELY if column.has_fractions or np.nanmedian(column.sizes) > 200 else -0.01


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
        return 0.5 if agreement > 0.9 else _UNLIKELY if agreement > 0.5 else None
    due = picked.fields.get("due_date")
    if paid.all() or due is None:
        return -0.01
    return _LIKELY if _is_earlier(paid, due) else _UNLIKELY


def _open_balance(column: Profile, picked: Picked) -> float | None:
    if (ratio := _ratio(column, picked)) is None or np.isnan(ratio).all():
        return 0.0
    owed = ~np.isnan(ratio)
    # A running balance of the whole contract is many times one instalment.
    if _share(ratio <= 1.0001, owed) < 0.9 or np.nanmedian(ratio) < 0.9:
        return None
    if (day := picked.fields.get("paid_date")) and day.filled.any():
        return 0.45 if (owed == np.isnan(day.days)).mean() > 0.8 else None
    due = picked.fields.get("due_date")
    return 0.37 if due and _is_earlier(~owed, due) else -0.01


def _paid_flag(column: Profile, picked: Picked) -> float | None:
    """The last resort, as it says neither when nor how much."""
    has_better = picked.fields.keys() & {"paid_date", "paid_amount", "open_balance"}
    varies = picked.groups and (column.constancy(picked.groups[0]) or 1) < 0.9
    return -0.3 if varies and not has_better else None


WEIGHERS: dict[str, Weigher] = {
    "project": _project,
    "contract": _contract,
    "unit": _unit,
    "buyer_name": _buyer_name,
    "buyer_tax_id": _buyer_tax_id,
    "sale_date": _sale_date,
    "sale_price": _sale_price,
    "monthly_income": _income(0.3, 20),
    "annual_income": _income(20, 400),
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


def prefers(field: str, one: Profile, other: Profile, picked: Picked) -> bool:
    match field:
        case "amount" | "paid_amount":
            # Indexation and charges only ever add.
            return _just_below(one.sizes, other.sizes, most=one.sizes)
        case "sale_price" if picked.groups and "amount" in picked.fields:
            if _is_the_sum(one, picked) or _is_the_sum(other, picked):
                return not _is_the_sum(other, picked)
            return _just_below(one.sizes, other.sizes, most=0.3 * one.sizes)
        case "paid_date":
            return _just_below(one.days, other.days, most=7)
        case "due_date":
            # Before the next working day, and after the day of issue.
            issued = _just_below(other.days, one.days, most=np.inf)
            moved = _just_below(one.days, other.days, most=5)
            return moved or (issued and not _just_below(other.days, one.days, most=5))
    return False


def _just_below(one: Floats, other: Floats, *, most: Floats | float) -> bool:
    ours, theirs = one > 0, other > 0
    if (ours != theirs).mean() > 0.05:
        return False
    gap, both = other - one, ours & theirs
    return _share((gap >= 0) & (gap <= most), both) > 0.97 and _share(gap > 0, both) > 0.01
