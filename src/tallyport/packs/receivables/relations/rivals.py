"""Which of two likely columns is the field."""

from __future__ import annotations

import numpy as np

from tallyport.packs.receivables.relations.contracts import is_the_sum
from tallyport.tables.mapping.profile import Floats, Profile, share
from tallyport.tables.rules import Picked


def prefers(field: str, one: Profile, other: Profile, picked: Picked) -> bool:
    match field:
        case "amount" | "paid_amount":
            # Indexation and charges only ever add.
            return _just_below(one.sizes, other.sizes, most=one.sizes)
        case "sale_price" if picked.groups and "amount" in picked.fields:
            if is_the_sum(one, picked) or is_the_sum(other, picked):
                return not is_the_sum(other, picked)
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
    return share((gap >= 0) & (gap <= most), both) > 0.97 and share(gap > 0, both) > 0.01
