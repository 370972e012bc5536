"""A cover, and the page of details behind it."""

from __future__ import annotations

from . import parts
from .canvas import Canvas, Type
from .parts import BODY, GOLD, HEIGHT, MARGIN, PAPER, WIDTH
from .tour import Tour

_RIGHT_COLUMN = 730


def cover(tour: Tour) -> Canvas:
    c = parts.page(tour.scene, 1240, ink=tour.ink)
    parts.flight_path(c, 1090, 110, "#ffffffb0")
    c.text(WIDTH / 2, 262, tour.tagline, Type(52, family="Pacifico"), GOLD, "mm")
    parts.headline(c, 385, tour.title, tour.route, 130)
    parts.pill(c, MARGIN, 1330, tour.duration, 34, tour.ink, "white")
    c.text(MARGIN + 6, 1412, tour.say("airline", airline=tour.airline), Type(30, 600), tour.ink)
    parts.price_badge(c, tour, WIDTH - MARGIN, 1350, 88)
    return c


def details(tour: Tour) -> Canvas:
    c = Canvas(WIDTH, HEIGHT, PAPER)
    c.band(0, 290, tour.ink)
    parts.letterhead(c, tour.ink)
    c.text(MARGIN, 165, tour.title.upper(), Type(60, 900), "white")
    parts.pill(c, MARGIN, 238, tour.duration, 22, GOLD, tour.ink)
    parts.price_badge(c, tour, WIDTH - MARGIN, 160, 52)
    y = _date_grid(c, 345, tour)
    _itinerary(c, y, tour)
    y = parts.inclusions_and_exclusions(c, _RIGHT_COLUMN, y, tour)
    terms = [f"{tour.say(term)}: {tour.money(amount)}" for term, amount in tour.terms.items()]
    y = parts.heading(c, _RIGHT_COLUMN, y, tour.say("terms"), tour)
    parts.bullets(c, _RIGHT_COLUMN, y, terms, tour.accent)
    return c


def _date_grid(c: Canvas, y: float, tour: Tour) -> float:
    """Two columns of dates, each with its surcharge. Returns the y below them."""
    y = parts.heading(c, MARGIN, y, tour.say("dates"), tour) + 8
    rows = -(-len(tour.departures) // 2)
    for index, departure in enumerate(tour.departures):
        left, middle = MARGIN + index // rows * 555, y + index % rows * 50
        c.box((left, middle - 21, left + 525, middle + 21), tour.ink + "12", 10)
        dates, style = tour.dates(departure), Type(23, 600)
        c.text(left + 18, middle, dates, style, BODY)
        if departure.extra:
            surcharge = f"(+{tour.money(departure.extra)})"
            c.text(left + 34 + style.width(dates), middle, surcharge, Type(23, 700), tour.accent)
    return y + rows * 50 + 34


def _itinerary(c: Canvas, y: float, tour: Tour) -> None:
    y = parts.heading(c, MARGIN, y, tour.say("itinerary"), tour) + 4
    step = (HEIGHT - 80 - y) / len(tour.itinerary)
    rail = MARGIN + 10
    c.line([(rail, y), (rail, y + step * (len(tour.itinerary) - 1))], tour.accent + "50", 3)
    style = Type(22)
    for number, (title, text) in enumerate(tour.itinerary, 1):
        c.disc(rail, y, 9, tour.accent)
        day = f"{tour.say('day', number=number)}: {title.upper()}"
        c.text(rail + 28, y, day, Type(23, 800), tour.ink)
        for row, line in enumerate(style.wrap(text, 560), 1):
            c.text(rail + 28, y + 3 + 30 * row, line, style, BODY)
        y += step
