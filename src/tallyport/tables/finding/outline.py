"""Subtotals that look like any other row, as a region does among its towns."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

MOST_OUTLINE_ROWS = 3000
_LEAST_DIGITS = 8
"""Matching digits, over all columns, that chance does not give."""


def outline_totals(sizes: NDArray[np.float64], is_record: NDArray[np.bool_]) -> list[int]:
    rows = np.flatnonzero(is_record).tolist()
    above = set(_totals(sizes, rows[::-1]))
    return [*above, *_totals(sizes, [row for row in rows if row not in above])]


def _totals(sizes: NDArray[np.float64], rows: list[int]) -> list[int]:
    """The rows that equal the sum of two or more plain rows just before them in this order."""
    sums = np.zeros((len(rows) + 1, sizes.shape[1]))
    plain, totals = 0, []
    for row in rows:
        printed = np.nan_to_num(sizes[row])
        telling = np.flatnonzero(printed)
        if plain > 1 and len(telling):
            spans = sums[plain, telling] - sums[: plain - 1, telling]
            equal = np.abs(spans - printed[telling]) <= 1e-9 * np.abs(printed[telling])
            best = equal[np.argmax(equal.sum(axis=1))]
            last = sums[plain] - sums[plain - 1]
            matched = telling[best & (last[telling] != printed[telling])]
            if 2 * best.sum() >= len(telling) - 1 and _digits(printed[matched]) >= _LEAST_DIGITS:
                totals.append(row)
                continue
        sums[plain + 1] = sums[plain] + printed
        plain += 1
    return totals


def _digits(sizes: NDArray[np.float64]) -> int:
    counts = [len(f"{size:.6f}".replace(".", "").strip("-0")) for size in set(sizes.tolist())]
    return sum(count for count in counts if count > 2)
