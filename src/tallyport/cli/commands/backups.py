"""tallyport backup and restore"""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from tallyport.app.upkeep.backups.making import back_up
from tallyport.core.printable import printable


def backup(arguments: Namespace) -> int:
    counts, unsound = back_up(arguments.file)
    if arguments.json:
        print(json.dumps({"file": str(arguments.file), **counts, "unsound": unsound}))
    else:
        size = f"{counts['bytes'] / 1e6:,.1f} MB"
        print(
            printable(
                f"Wrote {arguments.file}: the database and {counts['blobs']:,} blobs, {size}."
            )
        )
    print(
        "It holds partners' files and the keys to stored credentials. Keep it private.",
        file=sys.stderr,
    )
    if unsound:
        print(
            f"Some blobs were missing or altered, such as {unsound[0]}, so the backup lacks them "
            "too. Keep your earlier backups, and run: tallyport verify",
            file=sys.stderr,
        )
    return int(bool(unsound))


def restore(arguments: Namespace) -> int:
    from tallyport.app.upkeep.backups import restoring

    manifest, counts = restoring.restore(arguments.file)
    if arguments.json:
        print(json.dumps({"made_at": manifest.made_at, "release": manifest.release, **counts}))
    else:
        what = f"{counts['rows']:,} rows and {counts['blobs']:,} blobs"
        print(printable(f"Restored {what}, as of {manifest.made_at[:19]} UTC."))
        print("Stop the installation that it came from before you start this one.")
    return 0
