"""The agency as the public meets it: name, logo, ways to enquire, currency and time zone."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import quote
from zoneinfo import ZoneInfo

from tallyport.app.store.models import Office, Website


class Enquiry(NamedTuple):
    kind: str
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Agency:
    name: str = ""
    """The office's, unless the website has its own. May be empty."""
    tagline: str = ""
    logo: str = ""
    """The name of a PNG in the storage."""
    colour: str = "teal"
    phone: str = ""
    messenger: str = ""
    """The name of a Facebook page."""
    viber: str = ""
    whatsapp: str = ""
    email: str = ""
    currency: str = ""
    rates: dict[str, Decimal] = field(default_factory=dict)
    """What one unit of each currency is worth in `currency`, which is among them."""
    language: str = "en"
    is_online: bool = True
    zone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))

    @property
    def logo_path(self) -> str:
        return self.logo and f"/catalogue/logo/{PurePosixPath(self.logo).name}"

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def enquiry_links(self, message: str = "") -> list[Enquiry]:
        """Those that are set. A chat opens with the message typed in."""

        def saying(key: str) -> str:
            return message and f"{key}={quote(message, safe='')}"

        viber = f"viber://chat?number=%2B{_digits(self.viber)}{saying('&draft')}"
        links = (
            ("whatsapp", "WhatsApp", f"https://wa.me/{_digits(self.whatsapp)}{saying('?text')}"),
            ("messenger", "Messenger", f"https://m.me/{quote(self.messenger)}{saying('?text')}"),
            ("viber", "Viber", viber),
            ("phone", self.phone, f"tel:{'+' * self.phone.startswith('+')}{_digits(self.phone)}"),
            ("email", self.email, f"mailto:{quote(self.email, safe='@')}{saying('?body')}"),
        )
        return [Enquiry(*link) for link in links if getattr(self, link[0])]


def load_agency() -> Agency:
    office, website = Office.objects.first() or Office(), Website.objects.first() or Website()
    stored = website.settings
    rates = {code: Decimal(rate) for code, rate in stored.get("rates", {}).items()}
    if currency := stored.get("currency"):
        rates[currency] = Decimal(1)
    worked_out = {
        "name": stored.get("name") or office.name,
        "logo": website.logo,
        "rates": rates,
        "zone": ZoneInfo(office.calendar.get("zone", "UTC")),
    }
    return Agency(**stored | worked_out)


def _digits(number: str) -> str:
    return re.sub(r"[^0-9]", "", number)
