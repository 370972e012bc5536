"""Sky, land, water and trees."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

from .canvas import Canvas, Paint, Point, smooth


def sky(c: Canvas, *colours: str, horizon: float = 820) -> None:
    c.band(c.top, c.bottom, colours[-1])
    c.band(c.top, horizon, colours)


def sun(c: Canvas, x: float, y: float, radius: float, colour: str = "#fff3c4") -> None:
    for halo in (2.3, 1.8, 1.35):
        c.disc(x, y, radius * halo, colour + "26")
    c.disc(x, y, radius, colour)


def cloud(c: Canvas, x: float, y: float, size: float, colour: str = "#ffffff") -> None:
    c.box((x - size, y - size * 0.15, x + size, y + size * 0.15), colour, size * 0.15)
    for offset, radius in ((-0.45, 0.27), (0, 0.4), (0.45, 0.23)):
        c.disc(x + offset * size, y + (0.1 - radius) * size, radius * size, colour)


def birds(c: Canvas, x: float, y: float, colour: str) -> None:
    for dx, dy, span in ((0, 0, 20), (52, -26, 15), (88, 12, 12)):
        for wing in (-span, span):
            tip = [(x + dx + wing / 2, y + dy - span * 0.7), (x + dx + wing, y + dy - span * 0.3)]
            c.line(smooth([(x + dx, y + dy), *tip]), colour, 3)


def hills(c: Canvas, heights: Sequence[float], paint: Paint) -> None:
    """Rolling ground across the whole width, through evenly spaced heights."""
    crest = smooth([(c.width * at / (len(heights) - 1), y) for at, y in enumerate(heights)])
    c.shape([*crest, (c.width, c.bottom), (0, c.bottom)], paint)


def mound(c: Canvas, x: float, base: float, width: float, height: float, paint: Paint) -> None:
    profile = ((-1, 0), (-0.7, 0.35), (-0.35, 1), (0.35, 1), (0.7, 0.35), (1, 0))
    c.shape(smooth([(x + dx * width, base - dy * height) for dx, dy in profile]), paint)


def peak(c: Canvas, x: float, top: float, width: float, rock: Paint, *, snow: bool = True) -> None:
    height = c.bottom - top

    def at(*points: Point) -> list[Point]:
        return [(x + dx * width, top + dy * height) for dx, dy in points]

    c.shape(at((-1, 1), (-0.42, 0.38), (-0.28, 0.3), (0, 0), (0.26, 0.3), (1, 1)), rock)
    if snow:
        edge = ((0.13, 0.24), (0.07, 0.35), (-0.04, 0.24), (-0.15, 0.34), (-0.17, 0.25))
        c.shape(at((-0.28, 0.3), (0, 0), (0.26, 0.3), *edge), "#ffffff")
    spine = ((0.16, 0.62), (0.02, 0.42), (0.06, 0.26), (-0.02, 0.14))
    c.shape(at((0, 0), (0.26, 0.3), (1, 1), (0.1, 1), *spine), "#14285033")


def karst(c: Canvas, x: float, base: float, width: float, height: float, paint: Paint) -> None:
    """A limestone islet and its reflection."""
    profile = (
        (-0.9, 0), (-1.05, 0.2), (-0.9, 0.6), (-0.62, 0.6), (-0.55, 0.98), (-0.1, 1.05),
        (0.15, 0.7), (0.45, 0.85), (0.75, 0.62), (0.8, 0.35), (1.05, 0.22), (0.92, 0),
    )  # fmt: skip
    c.shape(smooth([(x + dx * width, base - dy * height) for dx, dy in profile]), paint)
    mirrored = smooth([(x + dx * width, base + dy * height * 0.3) for dx, dy in profile])
    c.shape(mirrored, ("#08304455", "#08304400"))


def water(c: Canvas, level: float, *colours: str) -> None:
    c.band(level, c.bottom, colours)
    chance = Random(level)
    for _ in range(46):
        x, y = chance.uniform(-40, c.width), chance.uniform(level + 12, c.bottom)
        c.box((x, y, x + chance.uniform(30, 110), y + 3), "#ffffff40", 1.5)


def pine(c: Canvas, x: float, base: float, height: float, colour: str) -> None:
    for tier in range(4):
        y, spread = base - height * 0.19 * tier, height * (0.26 - 0.05 * tier)
        c.shape([(x - spread, y), (x, y - height * 0.42), (x + spread, y)], colour)


def palm(c: Canvas, foot: Point, crown: Point, size: float, colour: str) -> None:
    x, y = crown
    c.line(smooth([foot, (foot[0], (foot[1] + y) / 2), crown]), colour, size * 0.09)
    for frond in range(8):
        angle = pi * (frond / 5.6 - 0.125)
        dx, dy = cos(angle) * size, -sin(angle) * size * 0.75
        tip = (x + dx, y + dy + size * 0.28)
        upper = smooth([crown, (x + dx * 0.55, y + dy * 0.8 - size * 0.26), tip])
        c.shape(upper + smooth([tip, (x + dx * 0.5, y + dy * 0.55), crown]), colour)


def blossom_tree(c: Canvas, x: float, y: float, size: float) -> None:
    chance = Random(x)
    for reach in (-0.6, 0, 0.55):
        limb = [(x, c.bottom), (x, y + size * 0.6), (x + reach * size, y)]
        c.line(smooth(limb), "#4a2540", size * 0.08)
    for colour, radius, count in (
        ("#e5719b", 0.24, 30),
        ("#f9a3c0", 0.15, 50),
        ("#ffdde8", 0.05, 80),
    ):
        for _ in range(count):
            angle, reach = chance.uniform(0, 2 * pi), size * chance.random() ** 0.5
            c.disc(x + cos(angle) * reach, y + sin(angle) * reach * 0.52, radius * size, colour)
