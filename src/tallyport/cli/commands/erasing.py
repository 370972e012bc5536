"""tallyport erase and retention"""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from tallyport.app.actions.erasing import ask_to_erase, set_retention
from tallyport.app.store.models import File, Partner
from tallyport.app.upkeep.erasing.partners import (
    destinations_to_wait_for,
    go_on_erasing,
    unfinished_erasures,
)
from tallyport.app.upkeep.erasing.retention import apply_retention, retention_days
from tallyport.cli.person import person_at_work
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.core.senders import parse_slug


def erase(arguments: Namespace) -> int:
    slug, work = parse_slug(arguments.partner), person_at_work()
    if partner := Partner.objects.filter(slug=slug).first():
        typed = _asked(partner) if arguments.confirm is None else arguments.confirm
        ask_to_erase(partner, typed=typed, abandon_copies=arguments.abandon_copies, work=work)
    elif not unfinished_erasures().filter(partner=None).exists():
        raise UsageError(f'There is no partner "{slug}".')
    go_on_erasing(work)
    if partner and Partner.objects.filter(pk=partner.pk).exists():
        names = ", ".join(f"{one.name} ({one.ref})" for one in destinations_to_wait_for(partner))
        raise RefusedError(
            "still_listed",
            f"The listings of {slug} are still at: {names}. The schedule erases it once they are "
            "down. To erase it now and leave them there, add --abandon-copies.",
        )
    print(f"Erased {slug}. Backups and mail from before now still hold its data.")
    return 0


def _asked(partner: Partner) -> str:
    if not sys.stdin.isatty():
        raise UsageError(f"This cannot be undone. To go ahead, add: --confirm {partner.slug}")
    files = File.objects.filter(delivery__partner=partner).count()
    print(f"This removes {partner.slug}, with all that came of its {files:,} files, for good.")
    try:
        return input(f"To go ahead, type {partner.slug}: ")
    except EOFError:
        return ""


def retention(arguments: Namespace) -> int:
    work, period = person_at_work(), arguments.period
    if period is not None:
        if period != "off" and not (period.isdecimal() and len(period) < 10):
            raise UsageError('Give the retention period as a number of days, or "off".')
        set_retention(None if period == "off" else int(period), work=work)
    days = retention_days()
    removed = apply_retention(work, again=True) if arguments.apply else {}
    if arguments.json:
        print(json.dumps({"days": days, "removed": removed}))
        return 0
    print(f"What is out of use is kept for {f'{days} days' if days else 'ever'}.")
    for kind, count in removed.items():
        print(f"Removed {kind.replace('_', ' ')}: {count:,}")
    return 0
