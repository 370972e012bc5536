"""schema.org data, for search engines."""

from __future__ import annotations

import json
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.site.cards import summary
from tallyport.app.features.catalogue.site.choices import Choice
from tallyport.app.features.catalogue.site.serving import Visit
from tallyport.core.plain import Json

_NO_MARKUP = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def of_list(offers: list[Json], visit: Visit) -> SafeString:
    items = [{"url": visit.address + offer["path"], "name": offer["title"]} for offer in offers]
    return _script(_agency(visit), _list("ItemList", items))


def of_tour(offer: Json, trail: list[Choice], visit: Visit) -> SafeString:
    address = visit.address + offer["path"]
    stops = [{"item": {"@type": "Place", "name": place["name"]}} for place in offer["places"]]
    undated = [{"price": offer["price_from"], "sold_out": False}]
    tour = {
        "@type": ["TouristTrip", "Product"],
        "name": offer["title"],
        "description": summary(offer),
        "url": address,
        "sku": offer["id"],
        "image": offer["photo"] and visit.address + offer["photo"],
        "itinerary": stops and _list("ItemList", stops),
        "provider": {"@id": f"{visit.address}/catalogue/"},
        "offers": [_offer(row, offer, address) for row in offer["departures"] or undated],
    }
    steps = [{"name": step.name, "item": visit.address + step.link} for step in trail]
    steps.append({"name": offer["title"], "item": address})
    return _script(_stated(tour), _agency(visit), _list("BreadcrumbList", steps))


def _offer(row: Json, offer: Json, address: str) -> Json:
    return _stated(
        {
            "@type": "Offer",
            "name": row.get("start") and wording.date_range(row["start"], row["end"]),
            "description": ". ".join(filter(None, (wording.basis(offer), wording.fees(offer)))),
            "price": row["price"],
            "priceCurrency": offer["currency"],
            "availability": f"https://schema.org/{'SoldOut' if row['sold_out'] else 'InStock'}",
            "validThrough": row.get("start"),
            "url": address,
        }
    )


def _agency(visit: Visit) -> Json:
    agency, home = visit.agency, f"{visit.address}/catalogue/"
    return _stated(
        {
            "@type": "TravelAgency",
            "@id": home,
            "name": visit.site_name,
            "url": home,
            "logo": agency.logo and visit.address + agency.logo_path,
            "telephone": agency.phone,
            "email": agency.email,
        }
    )


def _list(kind: str, items: list[Json]) -> Json:
    numbered = [{"@type": "ListItem", "position": n, **item} for n, item in enumerate(items, 1)]
    return {"@type": kind, "itemListElement": numbered}


def _stated(facts: dict[str, Any]) -> Json:
    return {key: value for key, value in facts.items() if value}


def _script(*things: Json) -> SafeString:
    """No text can end the script element that this goes into."""
    data = {"@context": "https://schema.org", "@graph": things}
    return mark_safe(json.dumps(data, ensure_ascii=False).translate(_NO_MARKUP))
