"""The date at the office, which is the one that departures are past by."""

from __future__ import annotations

from datetime import date, datetime
from zoneinfo import ZoneInfo

from tallyport.app.store.models import Office


def office_zone() -> ZoneInfo:
    calendar = Office.objects.values_list("calendar", flat=True).first() or {}
    return ZoneInfo(calendar.get("zone", "UTC"))


def office_day(now: datetime) -> date:
    return now.astimezone(office_zone()).date()
