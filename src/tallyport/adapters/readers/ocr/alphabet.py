"""The recogniser's last layer, which picks one of 18,710 characters for each column.

Run whole, it is a seventh of the work. Here the few hundred Latin characters are scored first, and
the rest, in 8-bit integers, only where none of those stands out. Leaving the rest out altogether
would be faster still, but would turn Chinese into confident letters and digits.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from tallyport.adapters.readers.ocr.models import Session
from tallyport.adapters.readers.pixels import Pixels

_STANDS_OUT = 17.5
"""A Latin score this high was never seen where another character had a tenth of a chance."""


class Alphabet:
    def __init__(self, parts: Mapping[str, Pixels]) -> None:
        self.characters: list[str] = parts["characters"].tolist()
        self._latin, self._weights, self._biases = parts["latin"], parts["weights"], parts["biases"]
        self._all = Session(parts["all"].tobytes())

    def choose(self, features: Pixels) -> tuple[Pixels, Pixels, Pixels]:
        """For each column: its character's number, how likely that is, and how likely a space."""
        scores = features @ self._weights + self._biases
        best, certainty = _best(scores)
        chosen = self._latin[best]
        if (open_ := scores.max(axis=1) < _STANDS_OUT).any():
            rounded = self._all.run(features[open_])
            rounded[:, self._latin] = scores[open_]
            chosen[open_], certainty[open_] = _best(rounded)
        return chosen, certainty, certainty * np.exp(scores[:, -1] - scores.max(axis=1))


def _best(scores: Pixels) -> tuple[Pixels, Pixels]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return scores.argmax(axis=1), 1 / odds.sum(axis=1)
