"""`schedule`: when a partner's sources are fetched."""

from __future__ import annotations

from argparse import Namespace

from tallyport.app.actions.timetable import next_runs, schedule_of, set_schedule
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import Schedule
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import print_json, say
from tallyport.core.errors import UsageError


def schedule(arguments: Namespace) -> int:
    partner, work = find_partner(arguments.partner), person_at_work()
    cron, zone = schedule_of(partner)
    if arguments.cron is not None or arguments.zone is not None:
        if arguments.off:
            raise UsageError("Give a schedule or --off, not both.")
        cron = cron if arguments.cron is None else arguments.cron
        zone = zone if arguments.zone is None else arguments.zone
        # An empty one is a slip here, and must not pass for --off.
        next_runs(cron, zone, after=work.clock(), count=1)
        set_schedule(partner, cron=cron, zone=zone, work=work)
    elif arguments.off:
        set_schedule(partner, cron="", zone="", work=work)

    cron, zone = schedule_of(partner)
    runs = next_runs(cron, zone, after=work.clock(), count=3)
    is_default = not Schedule.objects.filter(partner=partner).exists()
    if arguments.json:
        facts = {"partner": partner.slug, "cron": cron, "zone": zone, "is_default": is_default}
        print_json(facts | {"next_runs": [run.isoformat() for run in runs]})
    else:
        say(f'"{cron}" in {zone}{" (the default)" if is_default else ""}. The next runs:')
        for run in runs:
            say(f"  {run:%a %Y-%m-%d %H:%M}")
    return 0
