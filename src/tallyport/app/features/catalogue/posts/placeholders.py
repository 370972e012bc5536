"""What each placeholder stands for. All of it comes from the public offer and the agency."""

from __future__ import annotations

import re

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tallyport.app.address import site_address
from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.posts.occasions import bookable
from tallyport.core.plain import Json

Values = dict[str, str]

MEANINGS = {
    "title": gettext_lazy("The tour's name"),
    "subtitle": gettext_lazy("The line under its name"),
    "price": gettext_lazy("The price, with whom it is for"),
    "basis": gettext_lazy("Whom the price is for"),
    "fees": gettext_lazy("Compulsory fees"),
    "old_price": gettext_lazy("The price before a drop"),
    "date": gettext_lazy("The one departure that the post is about"),
    "dates": gettext_lazy("The next dates that can be booked"),
    "length": gettext_lazy("Days and nights"),
    "places": gettext_lazy("Where it goes"),
    "airline": gettext_lazy("The airline"),
    "inclusions": gettext_lazy("The first things that are included"),
    "link": gettext_lazy("Its page in the public catalogue"),
    "agency": gettext_lazy("The agency's name"),
    "contact": gettext_lazy("The agency's phone or email"),
    "hashtags": gettext_lazy("Up to three, from its countries and places"),
}
MOST_HASHTAGS = 3
_MOST_LISTED = 4


def values_for(offer: Json, facts: Json, *, agency: Agency, language: str) -> Values:
    """`facts` are those of an occasion that still holds."""
    with translation.override(language):
        open_dates, before = bookable(offer), facts.get("before")
        departure = open_dates.get(facts.get("start") or "")
        countries = [wording.territory(code) for code in offer["countries"]]
        places = [place["name"] for place in offer["places"]]
        site = site_address(own="") if agency.is_online else ""
        values = {
            "title": offer["title"],
            "subtitle": offer["subtitle"],
            "price": _price(offer, departure),
            "basis": wording.basis(offer),
            "fees": wording.fees(offer),
            "old_price": before and wording.amount(before, offer["currency"]),
            "date": departure and _days(departure),
            "dates": _some([_days(row) for row in open_dates.values()], " · ")
            or offer["travel_period"],
            "length": wording.length(offer),
            "places": _some(places or countries, ", "),
            "airline": offer["airline"],
            "inclusions": _some(offer["inclusions"], "; "),
            "link": site and site + offer["path"],
            "agency": agency.name,
            "contact": agency.phone or agency.whatsapp or agency.viber or agency.email,
            "hashtags": _hashtags([*countries[:2], *places]),
        }
    # On one line each; a space that must not break stays as it is.
    return {name: re.sub(r"[^\S\xa0]+", " ", text or "").strip() for name, text in values.items()}


def _price(offer: Json, departure: Json | None) -> str:
    if departure is None:
        return wording.price(offer)
    return f"{wording.amount(departure['price'], offer['currency'])} {wording.basis(offer)}"


def _days(departure: Json) -> str:
    return wording.date_range(departure["start"], departure["end"])


def _some(items: list[str], between: str) -> str:
    named = between.join(items[:_MOST_LISTED])
    return _("%(items)s and more") % {"items": named} if items[_MOST_LISTED:] else named


def _hashtags(names: list[str]) -> str:
    tags = ("".join(w[0].upper() + w[1:] for w in re.findall(r"[^\W_]+", name)) for name in names)
    return " ".join(f"#{tag}" for tag in list(dict.fromkeys(filter(None, tags)))[:MOST_HASHTAGS])
