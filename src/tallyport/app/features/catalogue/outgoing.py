"""A tour as destinations get it: an article for a website, or an event for a program."""

from __future__ import annotations

from datetime import datetime

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tallyport.adapters.destinations.port import Article, Happening
from tallyport.app.address import site_address
from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.store.models import Listing, Record
from tallyport.app.wording.labels import label
from tallyport.core.plain import Json

_TEXTS = ("travel_period", "airline", "departure_airport")
_AMOUNTS = ("child_fare", "single_supplement", "deposit")
_LISTS = ("inclusions", "exclusions", "hotels")


class TourEvents:
    def __init__(self) -> None:
        self.setting = site_address() if load_agency().is_online else None
        """Where links lead. There are none while the public catalogue is off."""

    def body(self, listing: Listing, happening: Happening, *, at: datetime) -> Json:
        data: Json = {"id": Record(pk=listing.record_id).ref}
        if offer := listing.offer:
            data = {name: value for name, value in offer.items() if name != "path"}
            data |= {"url": self._link(offer["path"]), "photo": self._link(offer["photo"])}
        return {"type": f"tour.{happening}", "timestamp": at.isoformat(), "data": data}

    def _link(self, path: str | None) -> str | None:
        return self.setting + path if self.setting and path else None


class TourArticles:
    """They link to nothing here: this installation may be out of the public's reach."""

    def __init__(self) -> None:
        self._agency = agency = load_agency()
        self.setting = [agency.language, agency.enquiry_links()]

    def body(self, listing: Listing, happening: Happening, *, at: datetime) -> Article | None:
        if not (offer := listing.offer):
            return None
        with translation.override(self._agency.language):
            countries = [wording.territory(code) for code in offer["countries"]]
            summary = (wording.length(offer), wording.price(offer), wording.fees(offer))
            return Article(
                title=offer["title"],
                slug=slugify(offer["title"])[:80].strip("-_") or offer["id"],
                excerpt=" · ".join(filter(None, summary)),
                html=self._html(offer, countries),
                categories=[*map(label, offer["categories"]), *countries],
            )

    def _html(self, offer: Json, countries: list[str]) -> str:
        def money(value: str | None) -> str:
            return wording.amount(value, offer["currency"]) if value else ""

        facts = [
            (_("Duration"), wording.length(offer)),
            (label("places"), ", ".join([place["name"] for place in offer["places"]] or countries)),
            *((label(name), offer[name]) for name in _TEXTS),
            *((label(name), money(offer[name])) for name in _AMOUNTS),
        ]
        departures = [
            (
                wording.date_range(row["start"], row["end"]),
                _("Sold out") if row["sold_out"] else money(row["price"]),
            )
            for row in offer["departures"]
        ]
        greeting = _("Hello! I am interested in %(tour)s.") % {"tour": offer["title"]}
        parts = {
            "offer": offer,
            "price": wording.price(offer),
            "fees": wording.fees(offer),
            "facts": [fact for fact in facts if fact[1]],
            "lists": [(label(name), offer[name]) for name in _LISTS if offer[name]],
            "departures": departures,
            "enquiries": self._agency.enquiry_links(greeting),
        }
        return " ".join(render_to_string("catalogue/article.html", parts).split())
