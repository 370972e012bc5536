"""The pieces that the wholesaler's pages share."""

from __future__ import annotations

from collections.abc import Sequence

from . import nature
from .canvas import Canvas, Type, smooth
from .scenes import scene
from .tour import Tour

WIDTH, HEIGHT = 1200, 1600
MARGIN = 60
PAPER, GOLD, BODY = "#fffaf2", "#ffd45c", "#2c3440"


def page(picture: str, height: int, *, ink: str) -> Canvas:
    """A page with the letterhead, and an illustration down to a wavy edge at `height`."""
    c = Canvas(WIDTH, HEIGHT, PAPER)
    c.picture(scene(picture, height), (0, 0, WIDTH, height))
    nature.hills(c, [height - rise for rise in (70, 20, 30, 85, 50)], "#ffffff55")
    nature.hills(c, [height - rise for rise in (35, 60, 0, 25, 60)], PAPER)
    letterhead(c, ink)
    return c


def letterhead(c: Canvas, ink: str) -> None:
    c.disc(86, 62, 27, GOLD)
    c.shape([(67, 74), (81, 47), (90, 63), (95, 56), (105, 74)], ink)
    c.text(126, 53, "Sampleway", Type(27, 800), "white")
    c.text(127, 79, "A fictional wholesaler", Type(16), "white")
    c.band(HEIGHT - 76, HEIGHT, ink)
    contacts = ((MARGIN, "+1 202 555 0142", "lm"), (WIDTH / 2, "bookings@example.com", "mm"))
    for x, text, anchor in (*contacts, (WIDTH - MARGIN, "www.example.com", "rm")):
        c.text(x, HEIGHT - 38, text, Type(22, 600), "white", anchor)


def headline(c: Canvas, y: float, title: str, subtitle: str, size: int) -> None:
    """Centred over the sky, as large as fits."""
    title = title.upper()
    style = Type(min(size, int(size * (WIDTH - 2 * MARGIN) / Type(size, 900).width(title))), 900)
    c.text(WIDTH / 2, y, title, style, "white", "mm")
    c.text(WIDTH / 2, y + style.size / 2 + 26, subtitle, Type(30, 600), "white", "mm")


def pill(c: Canvas, x: float, y: float, text: str, size: int, fill: str, ink: str) -> None:
    """A label with round ends, from `x` rightwards."""
    style = Type(size, 800)
    c.box((x, y - size, x + style.width(text) + size * 1.8, y + size), fill, size)
    c.text(x + size * 0.9, y, text, style, ink)


def price_badge(c: Canvas, tour: Tour, right: float, y: float, size: int) -> None:
    price, style = tour.money(tour.price), Type(size, 800)
    small = max(size // 4, 18)
    half_width, half_height = style.width(price) / 2 + size * 0.45, size * 0.55 + small * 2.1
    x = right - half_width
    c.card((x - half_width, y - half_height, right, y + half_height), tour.accent)
    offset = size * 0.5 + small * 0.75
    c.text(x, y - offset, tour.say("from"), Type(small, 700), "white", "mm")
    c.text(x, y, price, style, "white", "mm")
    c.text(x, y + offset, tour.say("basis"), Type(small, 600), "white", "mm")


def heading(c: Canvas, x: float, y: float, text: str, tour: Tour) -> float:
    """Returns the y of the first line under it."""
    c.text(x, y, text, Type(26, 800), tour.ink)
    c.box((x, y + 20, x + 56, y + 25), tour.accent, 2.5)
    return y + 56


def bullets(
    c: Canvas, x: float, y: float, items: Sequence[str], colour: str, step: float = 35
) -> float:
    """Returns the y at which the next heading fits."""
    for item in items:
        c.disc(x + 6, y + 1, 4.5, colour)
        c.text(x + 24, y, item, Type(22), BODY)
        y += step
    return y + 24


def inclusions_and_exclusions(c: Canvas, x: float, y: float, tour: Tour) -> float:
    for name, items in (("inclusions", tour.inclusions), ("exclusions", tour.exclusions)):
        y = bullets(c, x, heading(c, x, y, tour.say(name), tour), items, tour.accent)
    return y


def flight_path(c: Canvas, x: float, y: float, colour: str) -> None:
    """A paper plane at the end of a dotted trail."""
    trail = smooth([(x - 300, y + 20), (x - 200, y + 70), (x - 110, y + 50), (x - 22, y + 16)])
    for dot_x, dot_y in trail[10:-8:3]:
        c.disc(dot_x, dot_y, 3, colour)
    outline = ((-30, 0), (36, -26), (16, 30), (0, 14), (-10, 24), (-11, 8))
    c.shape([(x + dx, y + dy) for dx, dy in outline], colour)
