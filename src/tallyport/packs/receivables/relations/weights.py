"""How much the values count beside a header, which counts 1."""

from __future__ import annotations

import numpy as np

from tallyport.tables.mapping.profile import Profile

LIKELY, PROVEN, UNLIKELY = 0.4, 0.75, -0.3


def steadiness(column: Profile, groups: np.ndarray) -> float:
    """The share of groups in which it has one value, or 1 where they are too small to tell."""
    found = column.constancy(groups)
    return 1.0 if found is None else found
