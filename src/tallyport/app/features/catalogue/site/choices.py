"""The filters as a visitor is offered them: each choice with its name, count and link."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from babel.dates import format_date
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.facets import LENGTHS
from tallyport.app.features.catalogue.site.query import ORDERS, TAGS, Query
from tallyport.app.features.catalogue.site.shelf import Shelf
from tallyport.app.wording.formats import current_locale
from tallyport.app.wording.labels import label
from tallyport.core.text import fold

_MOST_PLACES, _MOST_MONTHS = 30, 24


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    link: str
    is_chosen: bool = False
    count: int = 0
    depth: int = 0
    value: str = ""


def name_of(kind: str, value: str, shelf: Shelf) -> str:
    if kind == "to":
        return shelf.places.get(value) or wording.territory(value.rpartition("/")[2])
    if kind == "month" and re.fullmatch(r"2[0-9]{3}-(0[1-9]|1[0-2])", value):
        first = date.fromisoformat(f"{value}-01")
        return format_date(first, "MMM y", locale=current_locale()).capitalize()
    if kind == "days" and value in LENGTHS:
        least, most = LENGTHS[value]
        if most is None:
            return _("%(count)s days or more") % {"count": least}
        band = _("%(least)s to %(most)s days") % {"least": least, "most": most}
        return band if least < most else wording.length({"days": least})
    return label(value) if kind == "category" else value


def filters(query: Query) -> dict[str, list[Choice]]:
    found = {}
    for kind in TAGS:
        counts = query.shelf.counts(kind, query.matching(but_for=kind))
        chosen = query.given.get(kind, "")
        found[kind] = [
            Choice(
                name_of(kind, value, query.shelf),
                # Choosing it again goes one level up.
                query.link(**{kind: value.rpartition("/")[0] if value == chosen else value}),
                value == chosen,
                counts[value],
                value.count("/"),
                value,
            )
            for value in _in_order(kind, counts, chosen, query.shelf)
        ]
    return found


def chosen(query: Query) -> list[Choice]:
    """Each links to the same search without it."""
    given, found = query.given, []
    if "q" in given:
        found.append(Choice(f"“{given['q']}”", query.link(q="")))
    for kind in TAGS:
        if kind in given:
            found.append(Choice(name_of(kind, given[kind], query.shelf), query.link(**{kind: ""})))
    for key, phrase in (("min", _("From %(amount)s")), ("max", _("Up to %(amount)s"))):
        if key in given and query.currency:
            name = phrase % {"amount": wording.amount(given[key], query.currency)}
            found.append(Choice(name, query.link(**{key: ""})))
    return found


def orders(query: Query) -> list[Choice]:
    names = (_("Soonest"), _("Lowest price"), _("Highest price"), _("Shortest"), _("Newest"))
    return [
        Choice(name, query.link(sort=order != ORDERS[0] and order), order == query.order)
        for order, name in zip(ORDERS, names, strict=True)
    ]


def destinations(query: Query) -> list[dict[str, Any]]:
    """Every continent with its countries, for the search box."""

    def in_order() -> list[str]:
        areas = (path for path in query.shelf.tagged.get("to", {}) if path.count("/") < 2)
        return sorted(areas, key=lambda path: _alphabetical(path, query.shelf))

    paths = list(query.shelf.once(("destinations", get_language()), in_order))
    if (own := query.given.get("to", "")) in query.shelf.places:
        paths.insert(paths.index(own.rpartition("/")[0]) + 1, own)
    return [
        {"value": path, "name": "\u2003" * path.count("/") + name_of("to", path, query.shelf)}
        for path in paths
    ]


def _in_order(kind: str, counts: dict[str, int], chosen: str, shelf: Shelf) -> list[str]:
    if kind == "days":
        return [band for band in LENGTHS if band in counts]
    if kind == "month":
        return sorted(counts)[:_MOST_MONTHS]
    if kind == "category":
        return sorted(counts, key=lambda value: fold(label(value)))
    continents = [path for path in counts if "/" not in path]
    opened = f"{chosen or (continents[0] if len(continents) == 1 else '')}/"
    below = [p for p in counts if "/" in p and opened.startswith(p.rpartition("/")[0] + "/")]
    places = sorted(
        (p for p in below if p in shelf.places), key=lambda p: (p != chosen, -counts[p])
    )
    shown = [*continents, *(p for p in below if p not in shelf.places), *places[:_MOST_PLACES]]
    return sorted(shown, key=lambda path: _alphabetical(path, shelf))


def _alphabetical(path: str, shelf: Shelf) -> list[str]:
    return [fold(name_of("to", step, shelf)) for step in steps_to(path)]


def steps_to(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]
