"""When a partner's sources are fetched."""

from __future__ import annotations

from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from django.utils.translation import gettext as _

from tallyport.app.store.calendars import Calendars, time_zones
from tallyport.app.store.models import Partner, Schedule, Source
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError

MIDNIGHT = "0 0 * * *"
_WATCHED = "folder"
_WATCH_PAUSE = timedelta(minutes=1)


def set_schedule(partner: Partner, *, cron: str, zone: str, work: Work) -> None:
    """With no `cron`, it is midnight in the zone of the partner's calendar again."""
    work.access.require(Right.MANAGE, partner.pk)
    cron, now = " ".join(cron.split()), work.clock()
    with partner_transaction(partner.pk):
        if cron:
            next_runs(cron, zone, after=now, count=1)
            Schedule.objects.update_or_create(
                partner=partner, defaults={"cron": cron, "zone": zone}
            )
        else:
            Schedule.objects.filter(partner=partner).delete()
        for source in partner.sources.filter(failures=0, due_at__gt=now):
            partner.sources.filter(pk=source.pk).update(due_at=next_fetch(source, after=now))


def schedule_of(partner: Partner) -> tuple[str, str]:
    """Its cron expression and time zone."""
    own = Schedule.objects.filter(partner=partner).values_list("cron", "zone").first()
    return own or (MIDNIGHT, str(Calendars().of(partner).zone))


def next_fetch(source: Source, *, after: datetime) -> datetime:
    if source.kind == _WATCHED:
        return after + _WATCH_PAUSE
    return next_runs(*schedule_of(source.partner), after=after, count=1)[0]


def next_runs(cron: str, zone: str, *, after: datetime, count: int) -> list[datetime]:
    if zone != "UTC" and zone not in time_zones():
        message = _('"%(zone)s" is not a time zone. Give one such as Asia/Manila.')
        raise UsageError(message % {"zone": zone})
    try:
        is_cron = len(cron.split()) == len(MIDNIGHT.split()) and len(cron) <= 100
        runs = list(islice(CronSim(cron, after.astimezone(ZoneInfo(zone))), count * is_cron))
    except CronSimError:
        runs = []
    if not runs:
        message = _(
            '"%(cron)s" is not a schedule. Give the minute, hour, day, month and weekday, '
            'such as "0 0 * * *" for every midnight.'
        )
        raise UsageError(message % {"cron": cron})
    return runs
