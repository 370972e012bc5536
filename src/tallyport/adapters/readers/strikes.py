"""Strike-through, which shows only in the pixels.

A row through the middle of a word changes colour at every stroke. Where a line is drawn over the
word, one row does not, while those above and below it still do. That holds for any colours, and
not for a hyphen, an underline or a table's rule, which lack strokes on one side.
"""

from __future__ import annotations

import cv2
import numpy as np

from tallyport.adapters.readers.pixels import Pixels, difference, filled, quantile

_CALM = 0.2
"""How much change a struck row may keep, as a share of the change around it."""
_SLANTS = 61
_COLUMNS_SAMPLED = 40


def is_struck(word: Pixels, *, behind: Pixels, slanted: bool) -> bool:
    """For the pixels of a word, one type height tall, and the colour behind its line of text."""
    height, width = word.shape[:2]
    if width < 0.8 * height or height < 8:
        return False
    if _has_calm_row(word, word, behind):
        return True
    if not slanted or width < 1.5 * height:
        return False
    levelled = (_levelled(word, rise) for rise in _likeliest_rises(word))
    return any(_has_calm_row(_thickened(one), one, behind) for one in levelled)


def _thickened(word: Pixels) -> Pixels:
    """Distance from the colour of the calmest row, spread a little: a slanted line is jagged."""
    first = round(0.3 * len(word))
    middle = word[first : len(word) - first]
    calmest = middle[np.argmin([cv2.meanStdDev(row[None])[1].sum() for row in middle])]
    colour = filled(word, quantile(calmest, 0.5).astype(np.uint8))
    return cv2.erode(cv2.absdiff(word, colour), np.ones((3, 1), np.uint8))


def _likeliest_rises(word: Pixels) -> list[float]:
    """The slants at which some path through the middle changes least, from a few columns."""
    height, width = word.shape[:2]
    columns = np.linspace(0, width - 1, _COLUMNS_SAMPLED).astype(int)
    rises = np.linspace(-height, height, _SLANTS)
    middles = np.arange(round(0.3 * height), round(0.7 * height))
    rows = middles[:, None] - rises[:, None, None] * (columns / width - 0.5)
    places = np.clip(rows.round().astype(int), 0, height - 1) * width + columns
    paths = word.reshape(-1, 3).take(places, axis=0).reshape(-1, 3 * _COLUMNS_SAMPLED)
    steps = cv2.absdiff(paths[:, 3:], paths[:, :-3])
    change = steps.sum(axis=1, dtype=np.int64).reshape(_SLANTS, -1).min(axis=1)
    return [float(rises[index]) for index in change.argsort()[:2]]


def _levelled(word: Pixels, rise: float) -> Pixels:
    if not rise:
        return word
    height, width = word.shape[:2]
    shear = np.array([[1, 0, 0], [rise / width, 1, -rise / 2]])
    return cv2.warpAffine(word, shear, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _has_calm_row(seen: Pixels, word: Pixels, behind: Pixels) -> bool:
    steps = difference(seen[:, 2:], seen[:, :-2]).astype(np.float32)
    change = np.maximum(steps - 0.15 * steps.max(), 0).mean(axis=1)
    above, below = np.maximum.accumulate(change), np.maximum.accumulate(change[::-1])[::-1]
    around = np.minimum(above, below)
    rows = np.flatnonzero((change < _CALM * around) & (around > 0.35 * change.max()))
    rows = rows[(rows > 0.25 * len(word)) & (rows < 0.75 * len(word))]
    if not rows.size:
        return False
    # The blank between two lines that were taken for one is calm too, but is not drawn.
    colour = quantile(word[rows[change[rows].argmin()]], 0.5)
    return bool(np.abs(colour - behind).max() > 50)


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
