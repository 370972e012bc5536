"""The parts of a page that are a picture and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tallyport.adapters.readers.pixels import Pixels
from tallyport.core.geometry import Box
from tallyport.core.reading import Page

_SIDE = 400
"""The longer side of the copy that is searched, in pixels."""
_LEAST_WIDTH = 400
"""In pixels of the page. Anything smaller is a blur on a website."""
_SHAPES = {3 / 2: 1.0, 16 / 9: 1.0, 2.1: 0.9}
"""Width over height, and how well each fills a card."""
_LETTERHEAD = 0.12
"""Of the page's height, at its top and foot, where logos stand."""
_MOST_PAPER, _LEAST_DETAIL, _LEAST_COLOURS = 0.02, 0.08, 14
_LEAST_SCORE, _TRIED = 0.09, 200
_TRIM = 0.025
"""Of each side. A window grows until it meets something, and so ends on a sliver of it."""


class Crop(NamedTuple):
    score: float
    box: Box


def crops_of(picture: bytes, page: Page) -> list[Crop]:
    """Best first, and no two alike. `picture` is a JPEG of the page, made by our own reader."""
    whole = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    if whole is None or min(whole.shape[:2]) < _LEAST_WIDTH / 2 or not 0.1 < page.aspect < 10:
        return []
    scale = _SIDE / max(whole.shape[:2])
    small = cv2.resize(whole, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = _for_codes(whole)
    del whole
    height, width = small.shape[:2]
    taken = np.zeros((height, width), np.uint8)
    for box in (*_around_text(page), *_codes(grey)):
        taken[_slices(box, taken)] = 1
    layers = [cv2.integral(layer) for layer in (taken, _paper(small, page), _detail(small))]
    found: list[Crop] = []
    for score, left, top, right, bottom in _windows(layers, least=round(_LEAST_WIDTH * scale)):
        box = Box(left / width, top / height, right / width, bottom / height)
        is_new = all(box.share_inside(other.box) < 0.7 for other in found)
        if is_new and _colours(small[top:bottom, left:right]) >= _LEAST_COLOURS:
            trimmed = box.padded(x=-_TRIM * box.width, y=-_TRIM * box.height)
            found.append(Crop(score / (width * height) ** 0.5, trimmed))
    return [crop for crop in found if crop.score >= _LEAST_SCORE]


def _around_text(page: Page) -> Iterator[Box]:
    """Text stands on badges and has outlines. In a letterhead it has an emblem beside it."""
    sized = [(line.box, line.size) for line in page.lines]
    for box, size in [*sized, *((box, min(box.height, 0.02)) for box in page.unread)]:
        margin = min(0.012 + size / 3, 0.025)
        if box.bottom < _LETTERHEAD or box.top > 1 - _LETTERHEAD:
            yield box.padded(x=min(3 * size, 0.08) / page.aspect, y=max(margin, min(size, 0.04)))
        yield box.padded(x=1.4 * margin / page.aspect, y=margin)


def _for_codes(whole: Pixels) -> Pixels:
    scale = min(1.0, 1400 / max(whole.shape[:2]))
    grey = cv2.cvtColor(whole, cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _codes(grey: Pixels) -> Iterator[Box]:
    """QR codes; and, since a small or styled one escapes the detector, any fine chequer."""
    height, width = grey.shape
    is_found, corners = cv2.QRCodeDetectorAruco().detectMulti(grey)
    rectangles = [cv2.boundingRect(points) for points in corners] if is_found else []
    dark, light, edges = map(
        _percent_around, (grey < 90, grey > 190, cv2.Canny(grey, 300, 500) > 0)
    )
    chequered = (dark > 25) & (light > 25) & (dark + light > 72) & (edges > 10)
    patches = cv2.connectedComponentsWithStats(chequered.astype(np.uint8))[2][1:]
    rectangles += [(x - 20, y - 20, w + 40, h + 40) for x, y, w, h, area in patches if area > 200]
    for x, y, w, h in rectangles:
        yield Box(x / width, y / height, (x + w) / width, (y + h) / height).padded(x=0.02, y=0.02)


def _percent_around(mask: Pixels) -> Pixels:
    return cv2.blur(mask * np.uint8(100), (41, 41))


def _paper(small: Pixels, page: Page) -> Pixels:
    """The plain grounds that text is printed on, as far as each runs."""
    height, width = small.shape[:2]
    mask = np.zeros((height + 2, width + 2), np.uint8)
    flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY | (1 << 8)
    for line in page.lines:
        rows, columns = _slices(line.box.padded(x=0.004, y=0.004), small)
        patch = small[rows, columns].astype(np.int16)
        if not patch.size:
            continue
        for y in (0, len(patch) - 1):
            is_ground = np.abs(patch[y] - np.median(patch[y], axis=0)).max(axis=1) <= 4
            seed = columns.start + int(is_ground.argmax()), rows.start + y
            if is_ground.mean() > 0.7 and not mask[seed[1] + 1, seed[0] + 1]:
                cv2.floodFill(small, mask, seed, (0, 0, 0), (6, 6, 6), (6, 6, 6), flags)
    return mask[1:-1, 1:-1].copy()


def _detail(small: Pixels) -> Pixels:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return (change > 12).astype(np.uint8)


def _windows(layers: list[Pixels], *, least: int) -> list[tuple[float, int, int, int, int]]:
    """Large and full of detail first. Each layer is a table of running sums."""
    height, width = (side - 1 for side in layers[0].shape)
    found = []
    for shape, fit in _SHAPES.items():
        for across in range(width, max(least, width // 4) - 1, -6):
            down = round(across / shape)
            if down > height:
                continue
            taken, paper, detail = (_shares(layer, across, down) for layer in layers)
            is_clear = (taken == 0) & (paper <= _MOST_PAPER) & (detail >= _LEAST_DETAIL)
            scores = is_clear * fit * (across * down) ** 0.5 * (detail + 0.1) * (1 - 10 * paper)
            # The best in each third of the page, so that one picture does not hide another.
            for rows in np.array_split(np.arange(len(scores)), min(3, len(scores))):
                y, left = map(int, np.unravel_index(scores[rows].argmax(), scores[rows].shape))
                top = int(rows[y])
                if score := float(scores[top, left]):
                    found.append((score, left, top, left + across, top + down))
    return sorted(found, reverse=True)[:_TRIED]


def _shares(sums: Pixels, across: int, down: int) -> Pixels:
    inside = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across]
    shares: Pixels = (inside + sums[:-down, :-across]) / (across * down)
    return shares


def _colours(part: Pixels) -> int:
    """How many cover nearly all of it. A logo, a pattern or a ruled table has few."""
    coarse = (part // 16).reshape(-1, 3).astype(np.int32) @ np.array([256, 16, 1])
    covered = np.sort(np.bincount(coarse))[::-1].cumsum()
    return int((covered < 0.97 * len(coarse)).sum())


def _slices(box: Box, pixels: Pixels) -> tuple[slice, slice]:
    height, width = pixels.shape[:2]
    return (
        slice(max(0, int(box.top * height)), int(np.ceil(box.bottom * height))),
        slice(max(0, int(box.left * width)), int(np.ceil(box.right * width))),
    )
