"""Layouts that fit on one page."""

from __future__ import annotations

from collections.abc import Sequence

from . import parts
from .canvas import Canvas, Type
from .parts import BODY, GOLD, HEIGHT, MARGIN, WIDTH
from .scenes import scene
from .tour import Departure, Tour

_RED, _NAVY = "#d62828", "#0a3d5c"


def poster(tour: Tour) -> Canvas:
    """One tour, with a full price beside each date."""
    c = parts.page(tour.scene, 860, ink=tour.ink)
    parts.headline(c, 190, tour.title, tour.route, 112)
    parts.price_badge(c, tour, WIDTH - MARGIN, 845, 72)
    parts.pill(c, MARGIN, 900, tour.duration, 28, tour.ink, "white")
    if tour.airline:
        c.text(MARGIN + 4, 958, tour.say("airline", airline=tour.airline), Type(24, 600), tour.ink)
    y = parts.heading(c, MARGIN, 1030, tour.say("dates"), tour) + 6
    for index, departure in enumerate(tour.departures):
        middle = y + index * 420 / len(tour.departures)
        if index % 2 == 0:
            c.box((MARGIN, middle - 24, 700, middle + 24), tour.ink + "12", 10)
        _priced_date(c, middle, tour, departure)
    parts.inclusions_and_exclusions(c, 770, 1030, tour)
    return c


def _priced_date(c: Canvas, y: float, tour: Tour, departure: Departure) -> None:
    price, style = tour.money(tour.price + departure.extra), Type(24, 800)
    c.text(MARGIN + 18, y, tour.dates(departure), Type(24, 600), BODY)
    c.text(682, y, price, style, tour.ink, "rm")
    if departure.sold_out:
        parts.pill(c, 385, y, tour.say("sold_out"), 18, _RED, "white")
    if departure.struck_out:
        c.line([(MARGIN + 10, y + 1), (690, y + 1)], _RED, 3)


def cards(title: str, subtitle: str, tours: Sequence[Tour]) -> Canvas:
    c = Canvas(WIDTH, HEIGHT)
    c.band(0, HEIGHT, (_NAVY, "#1791a8", "#bdeee0"))
    parts.letterhead(c, _NAVY)
    parts.flight_path(c, 1090, 60, "#ffffffb0")
    c.text(WIDTH / 2, 160, title, Type(64, family="Pacifico"), GOLD, "mm")
    c.text(WIDTH / 2, 240, subtitle, Type(24), "white", "mm")
    for index, tour in enumerate(tours):
        _card(c, 290 + index * 408, tour)
    return c


def _card(c: Canvas, top: float, tour: Tour) -> None:
    c.card((40, top, WIDTH - 40, top + 380), "white")
    c.picture(scene(tour.scene, 760), (56, top + 16, 400, top + 364), 18)
    left, right = 432, 790
    c.text(left, top + 54, tour.title.upper(), Type(46, 900), tour.ink)
    parts.pill(c, left, top + 118, tour.duration, 21, GOLD, tour.ink)
    c.text(left + 2, top + 170, tour.route, Type(22, 600), tour.ink)
    c.text(right, top + 118, tour.say("from"), Type(18, 700), BODY)
    price, style = tour.money(tour.price), Type(50, 800)
    c.text(right, top + 160, price, style, tour.accent)
    c.text(right + style.width(price) + 8, top + 170, "/pax", Type(22), BODY)
    dates = [tour.dates(departure) for departure in tour.departures]
    for x, name, items in ((left, "dates", dates), (right, "inclusions", tour.inclusions)):
        c.text(x, top + 232, tour.say(name), Type(21, 800), tour.ink)
        parts.bullets(c, x, top + 268, items, tour.accent, step=33)


def office_hours() -> Canvas:
    c = parts.page("headland", 900, ink=_NAVY)
    parts.headline(c, 170, "Office hours", "Our reservations desk has a new schedule", 96)
    hours = {
        "Monday to Friday": "9:00 AM - 6:00 PM",
        "Saturday": "9:00 AM - 1:00 PM",
        "Sunday and holidays": "Closed",
    }
    for index, (days, times) in enumerate(hours.items()):
        y = 1010 + 125 * index
        c.card((130, y - 48, WIDTH - 130, y + 48), "white", 22)
        c.text(170, y, days, Type(36, 800), _NAVY)
        c.text(WIDTH - 170, y, times, Type(36, 600), BODY, "rm")
    thanks = "Thank you for travelling with us!"
    c.text(WIDTH / 2, 1415, thanks, Type(44, family="Pacifico"), "#d8433c", "mm")
    return c
