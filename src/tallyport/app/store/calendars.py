"""The working calendar of the office, and of each partner that has its own."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, time
from functools import cache, lru_cache
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

import holidays
from pydantic import BaseModel, ConfigDict, Field, model_validator

from tallyport.app.store.models import Office, Partner
from tallyport.core.deadlines import Calendar

time_zones = cache(available_timezones)


class CalendarSpec(BaseModel):
    """A partner's stored calendar holds only the keys that differ from the office's."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    zone: str = "UTC"
    opens: time = time(9)
    closes: time = time(17)
    weekdays: tuple[int, ...] = Field(default=(0, 1, 2, 3, 4), min_length=1)
    country: str = ""
    """Whose public holidays are days off."""
    subdivision: str = ""
    days_off: tuple[date, ...] = ()

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if self.zone != "UTC" and self.zone not in time_zones():
            raise ValueError(f'"{self.zone}" is not a time zone.')
        if self.opens >= self.closes or not set(self.weekdays) <= set(range(7)):
            raise ValueError("The working day must end after it starts.")
        if self.country:
            try:
                _public_holidays(self.country, self.subdivision)
            except NotImplementedError as error:
                raise ValueError("No public holidays are known for that place.") from error
        return self


@lru_cache(maxsize=100)
def _public_holidays(country: str, subdivision: str) -> holidays.HolidayBase:
    return holidays.country_holidays(country, subdiv=subdivision or None)


@dataclass(frozen=True, slots=True)
class _DaysOff:
    spec: CalendarSpec

    def __contains__(self, day: object) -> bool:
        spec = self.spec
        is_public = bool(spec.country) and day in _public_holidays(spec.country, spec.subdivision)
        return is_public or day in spec.days_off


class Calendars:
    def __init__(self) -> None:
        office = Office.objects.first()
        self._office = office.calendar if office else {}
        self._by_partner: dict[int, Calendar] = {}

    def of(self, partner: Partner) -> Calendar:
        if partner.pk not in self._by_partner:
            # A subdivision of the office's country means nothing in another.
            own = {"subdivision": ""} if "country" in partner.calendar else {}
            spec = CalendarSpec(**self._office | own | partner.calendar)
            self._by_partner[partner.pk] = Calendar(
                ZoneInfo(spec.zone),
                spec.opens,
                spec.closes,
                frozenset(spec.weekdays),
                _DaysOff(spec),
            )
        return self._by_partner[partner.pk]
