"""A tour as it is printed, and as it should be read back."""

from __future__ import annotations

import tomllib
from datetime import date
from pathlib import Path
from typing import Any

from babel.dates import format_date
from pydantic import BaseModel, ConfigDict

_CONTENT = tomllib.loads(Path(__file__).with_name("tours.toml").read_text("utf-8"))


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Departure(_Strict):
    start: date
    end: date
    extra: int = 0
    sold_out: bool = False
    struck_out: bool = False


class Tour(_Strict):
    title: str
    route: str
    tagline: str = ""
    scene: str
    ink: str
    accent: str
    language: str = "en"
    days: int
    nights: int
    price: int
    currency: str
    symbol: str
    countries: list[str]
    airline: str | None = None
    departures: list[Departure]
    inclusions: list[str]
    exclusions: list[str] = []
    itinerary: list[tuple[str, str]] = []
    terms: dict[str, int] = {}

    def say(self, phrase: str, **values: object) -> str:
        wording: str = _CONTENT["wording"][self.language][phrase]
        return wording.format(**values)

    @property
    def duration(self) -> str:
        return self.say("duration", days=self.days, nights=self.nights)

    def money(self, amount: int) -> str:
        return f"{self.symbol}{amount:,}"

    def dates(self, departure: Departure) -> str:
        start, end = departure.start, departure.end
        form = "same_month" if start.month == end.month else "two_months"
        first, last = self.say(form).split("|")
        printed = format_date(start, first, self.language) + format_date(end, last, self.language)
        return printed.upper() if self.language == "en" else printed

    def truth(self) -> dict[str, Any]:
        """In the shape of an exported record. A struck-out date is no departure."""
        departures = [
            {
                "start": departure.start.isoformat(),
                "end": departure.end.isoformat(),
                "price": str(self.price + departure.extra),
                "sold_out": departure.sold_out,
            }
            for departure in self.departures
            if not departure.struck_out
        ]
        return {
            **self.model_dump(include={"title", "days", "nights", "currency", "countries"}),
            "price_from": str(self.price),
            "departures": departures,
            **self.model_dump(include={"airline", "inclusions", "exclusions"}),
            "itinerary": [
                {"day": day, "title": title, "text": text}
                for day, (title, text) in enumerate(self.itinerary, 1)
            ],
            **{term: str(amount) for term, amount in self.terms.items()},
        }


TOURS = {name: Tour(**fields) for name, fields in _CONTENT["tours"].items()}
