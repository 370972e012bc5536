"""`alerts`: what stays wrong until someone puts it right."""

from __future__ import annotations

from argparse import Namespace

from tallyport.app.reports.connections import alert_row, open_alerts
from tallyport.cli.terminal import print_json, print_table, say, to_the_minute
from tallyport.core.access import EVERYTHING


def alerts(arguments: Namespace) -> int:
    rows = list(map(alert_row, open_alerts(EVERYTHING)))
    if arguments.json:
        print_json({"alerts": rows})
    elif rows:
        print_table(
            ["Id", "What", "Since (UTC)", "Problem"],
            (
                [
                    row["about"],
                    row["title"],
                    to_the_minute(row["raised_at"]),
                    row["message"],
                ]
                for row in rows
            ),
        )
    else:
        say("Nothing is failing.")
    return 0
