"""A landscape in the agency's colour, for a tour that has no photo."""

from __future__ import annotations

import math
import random

from PIL import Image, ImageDraw

Colour = tuple[int, int, int]
_HAZE = (255, 226, 184)
_SUN = (255, 248, 230)
_RIDGES = 5
_FINER = 2
"""Drawn this much larger and then reduced, which smooths the edges."""


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def scenery(size: tuple[int, int], colour: Colour, *, seed: str) -> Image.Image:
    """The same for the same seed."""
    chance = random.Random(seed)
    width, height = (side * _FINER for side in size)
    picture = Image.new("RGB", (width, height))
    pen = ImageDraw.Draw(picture)
    sky = mixed(colour, (255, 255, 255), 0.3)
    for y in range(height):
        pen.line((0, y, width, y), mixed(sky, _HAZE, min(1, y / height * 1.8)))
    sun = (width * chance.uniform(0.45, 0.75), height * 0.38)
    pen.circle(sun, min(width, height) * 0.13, _SUN)
    for ridge in range(_RIDGES):
        level, rise = height * (0.52 + 0.1 * ridge), height * (0.075 - 0.01 * ridge)
        waves = [(k * chance.uniform(4, 7) / width, chance.uniform(0, 7), k) for k in (1, 2, 5)]
        crest = [
            (x, level + rise * sum(math.sin(x * rate + at) / k**1.3 for rate, at, k in waves))
            for x in range(0, width + 8, 8)
        ]
        shade = mixed(_HAZE, colour, 0.25 + 0.75 * ridge / (_RIDGES - 1))
        pen.polygon([*crest, (width, height), (0, height)], shade)
    return picture.reduce(_FINER)
