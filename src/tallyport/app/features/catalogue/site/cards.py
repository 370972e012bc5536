"""An offer, worded for a card or for its page."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from django.templatetags.static import static

from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.wording.formats import day
from tallyport.core.plain import Json

_SCENES = {"beach": "coast", "cruise": "coast", "winter": "peaks", "theme park": "city"}
_SCENES |= dict.fromkeys(("AE", "EG", "JO", "MA", "NA", "OM", "QA", "SA"), "dunes")
_SCENES |= dict.fromkeys(("HK", "MO", "SG"), "city")
_ANY_SCENE = ("hills", "lake")
_PLAIN_CATEGORIES = ("domestic", "international")
_CHATS = ("whatsapp", "messenger", "viber", "email")


def card(offer: Json, agency: Agency) -> dict[str, Any]:
    bookable = [row for row in offer["departures"] if not row["sold_out"]]
    lowest, photo = offer["price_from"], offer["photo"]
    return {
        "offer": offer,
        "picture": photo or _scene(offer),
        "small_picture": f"{photo}?size=small" if photo else _scene(offer),
        "countries": ", ".join(map(wording.territory, offer["countries"])),
        "places": " · ".join(place["name"] for place in offer["places"][:8]),
        "length": wording.length(offer),
        "price": lowest and wording.amount(lowest, offer["currency"]),
        "converted": lowest and _converted(Decimal(lowest), offer["currency"], agency),
        "basis": wording.basis(offer),
        "fees": [wording.fee(row) for row in offer["fees"]],
        "next_date": bookable and day(bookable[0]["start"]),
        "more_dates": len(bookable[1:]),
        "themes": [one for one in offer["categories"] if one not in _PLAIN_CATEGORIES],
    }


def particulars(offer: Json, agency: Agency, address: str) -> dict[str, Any]:
    """`address` is that of the tour's page."""

    def amount(value: str | None) -> str:
        return wording.amount(value, offer["currency"]) if value else ""

    def chat_about(row: Json) -> str:
        links = agency.enquiry_links(wording.enquiry(offer, address, row))
        return next((link.url for link in links if link.kind in _CHATS), "")

    prices = {row["price"] for row in offer["departures"] if not row["sold_out"]}
    return {
        "code": _number(offer),
        "enquiries": agency.enquiry_links(wording.enquiry(offer, address)),
        "dates": [
            {
                "when": wording.date_range(row["start"], row["end"]),
                "price": amount(row["price"]),
                "sold_out": row["sold_out"],
                "is_lowest": len(prices) > 1 and row["price"] == offer["price_from"],
                "chat": chat_about(row),
            }
            for row in offer["departures"]
        ],
        **{name: amount(offer[name]) for name in ("child_fare", "deposit", "single_supplement")},
    }


def summary(offer: Json) -> str:
    """For search engines and the previews of links."""
    where = ", ".join(place["name"] for place in offer["places"][:6])
    parts = (offer["subtitle"], wording.length(offer), where, wording.price(offer))
    return " · ".join(filter(None, (*parts, wording.fees(offer))))


def _converted(price: Decimal, currency: str, agency: Agency) -> str:
    if currency == agency.currency or currency not in agency.rates:
        return ""
    value = price * agency.rates[currency]
    return wording.amount(round(value, min(0, 2 - value.adjusted())), agency.currency)


def _scene(offer: Json) -> str:
    fitting = (
        _SCENES[one] for one in (*offer["categories"], *offer["countries"]) if one in _SCENES
    )
    any_scene = _ANY_SCENE[_number(offer) % len(_ANY_SCENE)]
    return static(f"catalogue/site/{next(fitting, any_scene)}.svg")


def _number(offer: Json) -> int:
    return int(offer["id"].rpartition("_")[2])
