"""The fields that a contract's rows share."""

from __future__ import annotations

import numpy as np
import polars as pl

from tallyport.core.headers import SHEET
from tallyport.packs.receivables.relations.weights import LIKELY, PROVEN, UNLIKELY, steadiness
from tallyport.packs.receivables.tax_ids import OTHER_FORMS, has_right_digits, tidy_tax_ids
from tallyport.tables.mapping.profile import Floats, Profile, share
from tallyport.tables.rules import Picked

_NAME = r"^\pL[\pL.,'’&-]*( +[\pL.,'’&/-]+)+$"
_SHARED = ("unit", "buyer_name", "buyer_tax_id", "sale_date", "sale_price")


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
        # Numbers may repeat across projects, but then the buyers differ too.
        shared = [picked.fields[name] for name in _SHARED if name in picked.fields]
        if same.sum() >= 0.3 * len(same):
            for other in (other for other in shared if other is not column):
                same &= other.carried[1:] == other.carried[:-1]
            changes = share(column.carried[1:] != column.carried[:-1], same)
            splits = changes > (0.03 if shared else 0.15)
        else:
            unique = all(steadiness(other, numbers) > 0.9 for other in shared)
            splits = bool(shared) and unique and steadiness(column, numbers) < 0.7
        if splits:
            return None
    if is_name:
        return 0.38 * is_few
    return -0.1 * (len(column.words) > 8)


def _contract(column: Profile, picked: Picked) -> float | None:
    """It is the column that the most others follow, and that has each due date about once."""
    cells = column.carried
    if not 1 < len(column.words) < 0.6 * len(cells):
        # One number a row is an instalment's own, unless each contract has but one.
        return UNLIKELY * (len(cells) > 30 and len(column.words) > 1)
    project = picked.fields.get("project")
    groups = column.groups_with(project)
    if due := picked.fields.get("due_date"):
        pairs = np.unique(groups * (due.column.cells.max() + 1) + due.column.cells)
        if len(pairs) < 0.3 * len(cells):
            return UNLIKELY
    shared = [picked.fields[name] for name in _SHARED if name in picked.fields]
    followed = min((steadiness(other, groups) for other in shared), default=1)
    if followed < 0.3:
        return UNLIKELY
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
    return LIKELY if many and column.share_matching(_NAME) > 0.8 else 0.0


def _buyer_tax_id(column: Profile, picked: Picked) -> float | None:
    if column.share_matching(r"\d.*\d.*\d|\*") < 0.5:
        return None
    ids = tidy_tax_ids(pl.Series(column.words), country="BR")
    brazilian = len(ids) > 2 and has_right_digits(ids).mean() > 0.7
    if brazilian or column.share_matching(OTHER_FORMS) > 0.7:
        return PROVEN if len(ids) > 2 else 0.0
    return 0.0 if column.share_matching(r"^.{7,}$") > 0.8 else UNLIKELY


def _sale_date(column: Profile, picked: Picked) -> float | None:
    if not picked.groups or "due_date" not in picked.fields:
        return 0.0
    gap = _per_contract(picked.fields["due_date"].days, picked, np.fmin) - column.days
    known = ~np.isnan(gap)
    if share(gap >= -45, known) < 0.7 or share(gap > 7000, known) > 0.3:
        return None
    return 0.37 if len(column.words) > 2 else 0.0


def _sale_price(column: Profile, picked: Picked) -> float | None:
    if not picked.groups or "amount" not in picked.fields:
        return 0.0
    amounts = picked.fields["amount"].sizes
    known = column.sizes > 0
    largest = _per_contract(amounts, picked, np.fmax)
    if share(column.sizes >= 0.9 * largest, known) < 0.7:
        return None
    if is_the_sum(column, picked):
        return 0.6
    # A list price stands a little above what the buyer has to pay.
    if share(np.abs(column.sizes / _sums(picked).clip(1) - 1.11) < 0.1, known) > 0.8:
        return -0.01
    return 0.37 if share(column.sizes < 2000 * largest, known) > 0.9 else UNLIKELY


def _sums(picked: Picked) -> Floats:
    """For each row, all the amounts of its contract."""
    groups = picked.groups[0]
    return np.bincount(groups, np.nan_to_num(picked.fields["amount"].sizes))[groups].astype(float)


def is_the_sum(column: Profile, picked: Picked) -> bool:
    return share(np.abs(column.sizes - _sums(picked)) < 1, column.sizes > 0) > 0.6


def _times_the_instalment(column: Profile, picked: Picked) -> float | None:
    known = column.sizes > 0
    if "amount" not in picked.fields or not known.any():
        return None
    return float(np.median(column.sizes[known]) / np.nanmedian(picked.fields["amount"].sizes))


def _monthly_income(column: Profile, picked: Picked) -> float | None:
    if (times := _times_the_instalment(column, picked)) is None:
        return 0.0
    if (_annual_income(column, picked) or 0) > 0:
        return -0.25
    return 0.36 if 0.3 <= times <= 20 and len(column.words) > 2 else -0.01


def _annual_income(column: Profile, picked: Picked) -> float | None:
    if (times := _times_the_instalment(column, picked)) is None:
        return 0.0
    fits = 20 < times <= 400 and len(column.words) > 2
    # Small instalments make any income look large, but no home costs only a few months' pay.
    if fits and (price := picked.fields.get("sale_price")) and price is not column:
        fits = share(price.sizes < 10 * column.sizes, column.sizes > 0) > 0.5
    return 0.36 if fits else -0.01


WEIGHERS = {
    "project": _project,
    "contract": _contract,
    "unit": _unit,
    "buyer_name": _buyer_name,
    "buyer_tax_id": _buyer_tax_id,
    "sale_date": _sale_date,
    "sale_price": _sale_price,
    "monthly_income": _monthly_income,
    "annual_income": _annual_income,
}
