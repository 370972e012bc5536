"""tallyport verify"""

from __future__ import annotations

import json
from argparse import Namespace

from tallyport.app.upkeep import verify as verifying
from tallyport.app.upkeep.sweeping import remove_orphans
from tallyport.core.printable import printable


def verify(arguments: Namespace) -> int:
    removed = remove_orphans() if arguments.remove_orphans else 0
    faults, counts = verifying.verify()
    if arguments.json:
        listed = [fault._asdict() for fault in faults]
        print(
            json.dumps({"ok": not faults, "faults": listed, "removed": removed, "checked": counts})
        )
        return int(bool(faults))
    if arguments.remove_orphans:
        print(f"Removed {removed:,} unused blobs.")
    for fault in faults:
        print(printable(f"{fault.code}: {fault.subject}: {fault.message}"))
    print(
        f"Checked {counts['blobs']:,} blobs ({counts['bytes'] / 1e6:,.1f} MB), "
        f"{counts['tables']:,} tables and {counts['states']:,} states. Faults: {len(faults):,}."
    )
    return int(bool(faults))
