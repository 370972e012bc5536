"""`changes`: how what is published has changed."""

from __future__ import annotations

from argparse import Namespace
from datetime import datetime, time, timedelta

from django.utils import timezone

from tallyport.app.features.catalogue.change_words import describe_change
from tallyport.app.reports.changed_rows import row_changes
from tallyport.app.reports.row_changes import list_packs
from tallyport.app.reports.rows import summary
from tallyport.app.reports.selection import select_pack
from tallyport.app.store.models import Change
from tallyport.app.store.office_day import office_day, office_zone
from tallyport.cli.options import optional_date
from tallyport.cli.partners import partner_filter
from tallyport.cli.terminal import print_json, print_table, say
from tallyport.core.plain import Json

_USUAL_DAYS = 7


def changes(arguments: Namespace) -> int:
    zone, since = office_zone(), optional_date(arguments.since, where="--since")
    since = since or office_day(timezone.now()) - timedelta(days=_USUAL_DAYS)
    start, pack = datetime.combine(since, time(), zone), arguments.pack
    pack = pack and select_pack(pack).name
    found = Change.objects.filter(at__gte=start)
    if pack:
        found = found.filter(record__pack=pack)
    if partner := partner_filter(arguments.partner):
        found = found.filter(record__partner__slug=partner)
    if arguments.kind:
        found = found.filter(kind=arguments.kind)
    listed = found.select_related("record__partner", "version__document__first_file__delivery")
    unused = ("draft", "evidence", "proofs", "document__first_file__page_draft")
    rows = [
        _row(change) | {"at": change.at.astimezone(zone).isoformat(timespec="seconds")}
        for change in listed.defer(*(f"version__{name}" for name in unused)).iterator(200)
    ]
    of_lists = row_changes([pack] if pack else list_packs(), since=start, partner=partner)
    rows += [row for row in of_lists if arguments.kind in (None, row["kind"])]
    rows.sort(key=lambda row: datetime.fromisoformat(row["at"]))
    if arguments.json:
        print_json({"changes": rows})
    elif rows:
        print_table(
            ["Day", "Id", "Partner", "What", "Change"],
            ([r["at"][:10], r["id"], r["partner"], r["summary"], r["description"]] for r in rows),
        )
    else:
        say(f"Nothing has changed since {since}.")
    return 0


def _row(change: Change) -> Json:
    return {
        "id": change.record.ref,
        "version": change.version.ref,
        "partner": change.record.partner.slug,
        "pack": change.record.pack,
        "summary": summary(change.version),
        "kind": change.kind,
        "cause": change.cause,
        "details": change.details,
        "description": describe_change(change),
    }
