"""Strike-through, which shows only in the pixels.

A row through the middle of a word changes colour at every stroke. Where a line is drawn over the
word, one row does not, while those above and below it still do. That holds for any colours, and
not for a hyphen, an underline or a table's rule, which lack strokes on one side.
"""

from __future__ import annotations

import numpy as np

from tallyport.adapters.readers.pixels import Pixels, difference

_CALM = 0.2
"""How much change a struck row may keep, as a share of the change around it."""


def is_struck(word: Pixels, size: float) -> bool:
    """For the pixels of a word, from a little above its capitals to a little below its foot."""
    height, width = word.shape[:2]
    if width < 0.8 * size or height < 8:
        return False
    steps = difference(word[:, 2:], word[:, :-2]).astype(np.float32)
    steps = np.maximum(steps - 0.15 * steps.max(), 0)
    change = steps.mean(axis=1)
    above = np.maximum.accumulate(change)
    below = np.maximum.accumulate(change[::-1])[::-1]
    around = np.minimum(above, below)
    calm = (change < _CALM * around) & (around > 0.35 * change.max())
    rows = np.flatnonzero(calm)
    rows = rows[(rows > 0.25 * height) & (rows < 0.75 * height)]
    if not rows.size:
        return False
    # The blank between two lines that were taken for one is calm too, but has no colour.
    line = np.median(word[rows[change[rows].argmin()]], axis=0)
    behind = np.median(word[[0, -1]].reshape(-1, 3), axis=0)
    return bool(np.abs(line - behind).max() > 50)


def is_ruled_through(behind: Pixels) -> bool:
    """For what is drawn in a word's box once the word itself is left out: a line and no more."""
    height, width = behind.shape[:2]
    if height < 6 or width < 3:
        return False
    marked = (
        difference(behind, np.ascontiguousarray(np.broadcast_to(behind[:1], behind.shape))) > 40
    )
    thickness = marked.sum(axis=0)
    crossed = (thickness > 0) & (thickness < 0.35 * height) & ~marked[-1]
    if crossed.mean() < 0.85:
        return False
    columns = np.flatnonzero(crossed)
    rows = np.arange(height) @ marked[:, columns] / thickness[columns]
    stray = np.abs(rows - np.polyval(np.polyfit(columns, rows, 1), columns))
    return bool(0.25 < rows.mean() / height < 0.72 and np.median(stray) < 0.03 * height)
