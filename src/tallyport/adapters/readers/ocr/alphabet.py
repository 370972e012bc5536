"""The recogniser's last layer, which picks one of 18,710 characters for each column.

Run whole, it is a seventh of the work. Here the few hundred Latin characters are scored first, and
the rest only where none of those stands out. Leaving the rest out altogether would be faster
still, but would turn Chinese into confident letters and digits.
"""

from __future__ import annotations

import numpy as np

from tallyport.adapters.readers.pixels import Pixels

_END_OF_LATIN = "\u0180"
_STANDS_OUT = 17.5
"""A Latin score this high was never seen where another character had a tenth of a chance."""


class Alphabet:
    def __init__(self, characters: list[str], weights: Pixels, biases: Pixels) -> None:
        self.characters = characters
        # Full-width twins of ASCII would only take a share of its certainty.
        twins = np.array(["！" <= character <= "～" for character in characters])
        self._weights, self._biases = weights, np.where(twins, np.float32(-1e4), biases)
        self._latin = np.flatnonzero([character < _END_OF_LATIN for character in characters])
        self._latin_weights = np.ascontiguousarray(weights[:, self._latin])

    def choose(self, features: Pixels) -> tuple[Pixels, Pixels, Pixels]:
        """For each column: its character's number, how likely that is, and how likely a space."""
        scores = features @ self._latin_weights + self._biases[self._latin]
        best, certainty = _best(scores)
        chosen = self._latin[best]
        if (open_ := scores.max(axis=1) < _STANDS_OUT).any():
            chosen[open_], certainty[open_] = _best(features[open_] @ self._weights + self._biases)
        return chosen, certainty, certainty * np.exp(scores[:, -1] - scores.max(axis=1))


def _best(scores: Pixels) -> tuple[Pixels, Pixels]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return scores.argmax(axis=1), 1 / odds.sum(axis=1)
