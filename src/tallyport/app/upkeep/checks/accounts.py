"""The counts of rows that the database gives, against the Parquet files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

from tallyport.app.store.blobs import rows_name
from tallyport.app.store.models import Edition, Table
from tallyport.app.upkeep.checks.fault import Fault
from tallyport.core.states import LIVE


def check_accounts(counts: Counter[str], *, unusable: Collection[str]) -> Iterator[Fault]:
    """`unusable` are the blobs that have been reported already."""
    if not (tables := list(Table.objects.order_by("pk").values_list("pk", flat=True))):
        return
    from tallyport.app.store.frames import open_edition

    sound = set()
    for pk in tables:
        table = Table.objects.get(pk=pk)
        counts["tables"] += 1
        if not any(rows_name(one) in unusable for one in (table.rows, table.skipped)):
            sound.add(pk)
            yield from _check_table(table)
    for edition in Edition.objects.filter(state__in=LIVE).only("rows", "exclusions"):
        shares = set(edition.shares.values_list("table", flat=True))
        if shares <= sound:
            found = len(open_edition(edition)[1].snapshot.rows) if shares else 0
            if found != edition.rows or not shares:
                message = f"It counts {edition.rows} rows, but its files give {found}."
                yield Fault("row_account", edition.ref, message)


def _check_table(table: Table) -> Iterator[Fault]:
    from tallyport.app.store.frames import load_frame

    subject, summary = f"f_{table.file_id}", table.summary
    rows, skipped = len(load_frame(table.rows)), load_frame(table.skipped)
    if rows != summary["rows"]:
        message = f"Its table counts {summary['rows']} rows, but {rows} are stored."
        yield Fault("row_account", subject, message)
    stored = dict(skipped["reason"].value_counts().iter_rows())
    for reason in sorted(stored.keys() | summary["skipped"].keys()):
        said, found = summary["skipped"].get(reason, 0), stored.get(reason, 0)
        if said != found:
            message = f'Its table counts {said} rows skipped as "{reason}", but {found} are stored.'
            yield Fault("row_account", subject, message)
