"""Checking that nothing stored is missing, altered or unaccounted for."""

from __future__ import annotations

from collections import Counter

from tallyport.app.store.locks import locked
from tallyport.app.upkeep.census import UPKEEP
from tallyport.app.upkeep.checks.accounts import check_accounts
from tallyport.app.upkeep.checks.blobs import check_blobs
from tallyport.app.upkeep.checks.fault import Fault
from tallyport.app.upkeep.checks.rows import check_database, check_pointers, check_states


def verify() -> tuple[list[Fault], Counter[str]]:
    """The faults, and how much was looked at. It changes nothing."""
    counts = Counter(dict.fromkeys(("blobs", "bytes", "spare", "tables", "states"), 0))
    with locked(UPKEEP):
        faults = list(check_blobs(counts))
        faults += check_accounts(counts, unusable={fault.subject for fault in faults})
        faults += [*check_database(), *check_states(counts), *check_pointers()]
    return faults, counts
