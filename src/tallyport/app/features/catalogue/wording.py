"""An offer's figures in words, in the active language, for the site, posts and drafts alike."""

from __future__ import annotations

import re
from datetime import date
from decimal import Decimal
from functools import cache

from babel.dates import format_date
from babel.numbers import format_currency
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from tallyport.app.wording.formats import current_locale, day
from tallyport.core.plain import Json
from tallyport.core.text import fold
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.numbers import NUMBER, parse_number


def amount(value: str | Decimal, currency: str) -> str:
    """`₱34,800`, `US$499.50`. A bare `$` would be read as the reader's own."""
    locale, number = current_locale(), Decimal(value)
    pattern = locale.currency_formats["standard"].pattern
    if not number % 1:
        pattern = pattern.replace(".00", "")
    text = format_currency(number, currency, pattern, locale, currency_digits=bool(number % 1))
    text = re.sub(r"^\$", f"{currency[:2]}$", text)
    return re.sub(r"^([A-Z]{3})(?=\d)", "\\1\u00a0", text)


def basis(offer: Json) -> str:
    """`per person, twin sharing`. Empty if the flyer did not say."""
    size, is_group = offer.get("group_size"), offer.get("price_basis") == "per_group"
    payers = {"per_person": _("per person"), "for_two": _("for two"), "per_group": _("per group")}
    rooms = {
        "single": _("single room"),
        "twin": _("twin sharing"),
        "triple": _("triple sharing"),
        "quad": _("quad sharing"),
    }
    parts = [payers.get(offer.get("price_basis") or ""), rooms.get(offer.get("occupancy") or "")]
    if size and is_group:
        parts[0] = _("per group of %(count)s") % {"count": size}
    elif size and size > 1:
        parts.append(_("minimum of %(count)s travellers") % {"count": size})
    return ", ".join(filter(None, parts))


def price(offer: Json) -> str:
    """`From ₱34,800 per person`, or `Sold out`."""
    if offer["price_from"] is None:
        return _("Sold out")
    lowest = _("From %(amount)s") % {"amount": amount(offer["price_from"], offer["currency"])}
    return f"{lowest} {basis(offer)}".strip()


def fee(row: Json) -> str:
    """A label from a flyer usually has the amount already, and says what it is for."""
    label = row["label"] or _("Compulsory fee")
    printed = {parse_number(number)[0] for number in re.findall(NUMBER, fold(label))}
    if Decimal(row["amount"]) in printed and re.search(CURRENCY, fold(label)):
        return label
    return f"{label}: {amount(row['amount'], row['currency'])}"


def fees(offer: Json) -> str:
    """`Plus Tips USD 20/pax; Travel tax: ₱1,620`. Empty with none."""
    listed = "; ".join(map(fee, offer["fees"]))
    return listed and _("Plus %(fees)s") % {"fees": listed}


def length(offer: Json) -> str:
    """`5 days, 4 nights`. Empty if neither is known."""
    days, nights = offer.get("days") or 0, offer.get("nights") or 0
    parts = (
        days and ngettext("%(count)s day", "%(count)s days", days) % {"count": days},
        nights and ngettext("%(count)s night", "%(count)s nights", nights) % {"count": nights},
    )
    return ", ".join(part for part in parts if part)


def date_range(start: str, end: str | None = None) -> str:
    """`13–18 Mar 2030`, `27 Mar – 1 Apr 2030`, from ISO dates."""
    if not end or end == start:
        return day(start)
    first = date.fromisoformat(start)
    if start[:7] == end[:7]:
        return f"{first.day}–{day(end)}"
    pattern = "d MMM" if start[:4] == end[:4] else "d MMM y"
    return f"{format_date(first, pattern, locale=current_locale())} – {day(end)}"


def territory(code: str) -> str:
    """The name of a country or a continent."""
    return _territories(get_language()).get(code, code)


@cache
def _territories(_language: str | None) -> dict[str, str]:
    return dict(current_locale().territories)


def enquiry(offer: Json, address: str, departure: Json | None = None) -> str:
    """What a visitor's chat opens with. `address` is that of the tour's page."""
    dates = f" ({date_range(departure['start'], departure['end'])})" if departure else ""
    return _("Hello! I am interested in %(tour)s: %(address)s") % {
        "tour": offer["title"] + dates,
        "address": address,
    }
