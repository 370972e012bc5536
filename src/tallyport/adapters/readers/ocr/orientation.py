"""Which way up a page is, told from a few of its lines."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.ocr.recogniser import Recognised
from tallyport.adapters.readers.ocr.strips import Strip
from tallyport.adapters.readers.pixels import Pixels

_SAMPLE = 6
_LEGIBLE = 1.0
"""Sure characters for each strip-height of length. Upright text has about 2, inverted far fewer."""


def quarter_turns(
    networks: Networks, pixels: Pixels, strips: Sequence[Strip]
) -> tuple[int, list[Recognised]]:
    """The turns anticlockwise that set a page upright, and the lines read to find that out.

    Those lines had to be read anyway, so an upright page pays nothing.
    """
    long = [strip for strip in strips if strip.length > 2.5 * strip.height]
    level = [strip for strip in long if not strip.is_upended]
    upended = [strip for strip in long if strip.is_upended]
    if _extent(upended) > 1.5 * _extent(level):
        found = networks.recognise(pixels, _sample(upended))
        downward = sum(math.copysign(one.weight, math.sin(one.strip.angle)) for one in found)
        if _legibility(found) > _LEGIBLE / 2:
            return 1 if downward > 0 else 3, []
    found = networks.recognise(pixels, _sample(level))
    if found and (upright := _legibility(found)) < _LEGIBLE:
        inverted = networks.recognise(pixels, [one.strip.reversed() for one in found])
        if _legibility(inverted) > max(1.5 * upright, _LEGIBLE / 2):
            return 2, []
    return 0, found


def _extent(strips: Sequence[Strip]) -> float:
    return sum(strip.length / strip.height for strip in strips)


def _sample(strips: Sequence[Strip]) -> Sequence[Strip]:
    return strips[:: max(1, len(strips) // _SAMPLE)][:_SAMPLE]


def _legibility(found: Sequence[Recognised]) -> float:
    return sum(one.weight for one in found) / _extent([one.strip for one in found])
