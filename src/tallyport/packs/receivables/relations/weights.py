"""How much the values count beside a header, which counts 1."""

from __future__ import annotations

import numpy as np

LIKELY, PROVEN, UNLIKELY = 0.4, 0.75, -0.3


def share(found: np.ndarray, among: np.ndarray) -> float:
    return float(found[among].mean()) if among.any() else 0.0
