"""The detector sees only a range of type sizes, so it looks at up to three scales."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.adapters.readers.characters import plain_text
from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.ocr.recogniser import Recognised
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pixels import Pixels, scale_to_fit
from tallyport.core.text import squash

_USUAL_AREA = 1_000_000
_SHORT_SIDE = 704
_MOST_ENLARGED = 1.5
_POSTER_SCALE = 0.3
"""A page that must shrink further than this may hold type too small to leave any trace."""

# Heights of strips, in pixels as the detector sees them at the usual scale.
_TINY = 11
_COMFORTABLE = 36
_DISPLAY = 80

_FAR = 0.3
_SURE = 0.85


def usual_scale(width: float, height: float) -> float:
    """About a megapixel, but a long strip of a page is tiled rather than made thin."""
    scale = max(scale_to_fit(width, height, _USUAL_AREA), _SHORT_SIDE / min(width, height))
    return min(scale, _MOST_ENLARGED)


def with_small_type(
    networks: Networks, pixels: Pixels, strips: list[Strip], scale: float
) -> list[Strip]:
    """Detect again, closer, on a poster or where small lines are likely to have run together."""
    tiny = sum(strip.height * scale < _TINY for strip in strips)
    if scale > _POSTER_SCALE and (tiny < max(6, 0.15 * len(strips)) or scale > 1.2):
        return strips
    close = networks.detect(pixels, max(1.6 * scale, 0.6))
    large = [strip for strip in strips if strip.height * scale > _COMFORTABLE]
    # A block of small print can pass for one large line, but has many lines within it.
    large = [strip for strip in large if sum(_is_row_of(one, strip) for one in close) < 2]
    close = [one for one in close if not _overlaps(one, large)]
    return large + close + [one for one in strips if not _overlaps(one, large + close)]


def with_display_type(
    networks: Networks, pixels: Pixels, found: list[Recognised], scale: float, stretch: float = 1.0
) -> list[Recognised]:
    """Detect again from afar, since very large letters come out one by one, or not at all."""
    if min(pixels.shape[:2]) * scale < _DISPLAY:
        return found
    strips = [one for one in networks.detect(pixels, scale * _FAR) if one.height * scale > _DISPLAY]
    for whole in networks.recognise(pixels, strips, stretch):
        if whole.confidence < _SURE or len(_letters(whole)) < 2:
            continue
        within = [one for one in found if one.strip.box.share_inside(whole.strip.box) > 0.5]
        pieces = [one for one in within if _is_piece(one, whole)]
        if not _already_read(whole, within, found):
            found = [one for one in found if not any(one is piece for piece in pieces)] + [whole]
    return found


def _letters(found: Recognised) -> str:
    return squash(plain_text(found.text))


def _overlaps(strip: Strip, others: Sequence[Strip]) -> bool:
    box = strip.box
    return sum(box.share_inside(other.box) for other in others) > 0.4


def _is_row_of(strip: Strip, block: Strip) -> bool:
    thin = strip.height < 0.4 * block.height and strip.length > 4 * strip.height
    return thin and strip.box.share_inside(block.box) > 0.7


def _is_piece(one: Recognised, whole: Recognised) -> bool:
    letters = _letters(one)
    if one.confidence < _SURE or not letters:
        return True
    tall = one.strip.box.height > 0.35 * whole.strip.box.height
    return letters in _letters(whole) or len(letters) < (3 if tall else 2)


def _already_read(whole: Recognised, within: list[Recognised], found: list[Recognised]) -> bool:
    """Whether one sure line spans it, and leaves out no more than the small words beside it."""
    box = whole.strip.box
    small = sum(
        len(_letters(one))
        for one in within
        if one.confidence > _SURE and one.strip.height < 0.5 * whole.strip.height
        if len(_letters(one)) > 1
    )
    return any(
        one.confidence > _SURE
        and one.strip.height >= 0.5 * whole.strip.height
        and box.share_inside(one.strip.box) > 0.4
        and len(_letters(one)) + small >= len(_letters(whole))
        for one in found
    )
