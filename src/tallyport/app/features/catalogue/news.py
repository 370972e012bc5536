"""News of a published tour, as it comes by chat or telephone."""

from __future__ import annotations

from decimal import Decimal

from tallyport.app.actions import review
from tallyport.app.stages.assess import assess
from tallyport.app.stages.news import NEWS
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.draft import Values
from tallyport.core.errors import UsageError
from tallyport.core.plain import load_values
from tallyport.core.problems import RefusedError
from tallyport.core.states import PASSED, VersionState

SOLD_OUT, REOPENED, REPRICED = "sold out", "seats again", "new price"
RESTORED = "back on sale"


def mark_date(version: Version, row: int, *, sold_out: bool, revision: int, work: Work) -> None:
    rows = _with_row_changed(tour_values(version), row, {"sold_out": sold_out})
    what = SOLD_OUT if sold_out else REOPENED
    _tell(version, {"departures": rows}, what=what, revision=revision, work=work)


def reprice(version: Version, price: Decimal, *, revision: int, work: Work) -> None:
    """Dates that are priced by a surcharge, or not at all, follow."""
    _tell(version, {"price_from": price}, what=REPRICED, revision=revision, work=work)


def reprice_date(version: Version, row: int, price: Decimal, *, revision: int, work: Work) -> None:
    """The other dates keep their prices, and the tour's stays the lowest of them."""
    tour = tour_values(version)
    rows = _with_row_changed(tour, row, {"price": price, "surcharge": None})
    headline, lowest = tour["price_from"], min(one["price"] for one in rows)
    changes: Values = {"departures": rows}
    was_a_dates = any(one["price"] == headline for one in tour["departures"])
    if lowest < headline or (lowest > headline and was_a_dates):
        changes["price_from"] = lowest
        changes["departures"] = [
            one if one["surcharge"] is None else one | {"surcharge": one["price"] - lowest}
            for one in rows
        ]
    _tell(version, changes, what=REPRICED, revision=revision, work=work)


def withdraw(version: Version, *, revision: int, work: Work) -> None:
    review.withdraw(version, why=review.WITHDRAWN, revision=revision, work=work)


def restore(version: Version, *, revision: int, work: Work) -> None:
    _tell(version, {}, what=RESTORED, revision=revision, work=work)


def tour_values(version: Version) -> Values:
    return load_values(version.data, pack_of(version.document.first_file).schema)


def _with_row_changed(tour: Values, row: int, change: Values) -> list[Values]:
    if not 0 <= row < len(tour["departures"]):
        raise UsageError("This tour has no such date.")
    return [one | change if n == row else one for n, one in enumerate(tour["departures"])]


def _tell(version: Version, changes: Values, *, what: str, revision: int, work: Work) -> None:
    work.access.require(Right.REVIEW, version.record.partner_id)
    with partner_transaction(version.record.partner_id):
        review.require_unchanged(version, revision)
        is_withdrawn = version.state == VersionState.WITHDRAWN and review.may_approve(version)
        if not (is_withdrawn if what == RESTORED else version.state in PASSED):
            raise RefusedError("not_open", "That cannot be done to this tour now.")
        # A conflict that the tour was already out with must not hold up the news.
        before = assess(version)
        known = {problem.message for problem in [*before.problems, *before.accepted]}
        problems = assess(version, trying=changes).problems
        waivers = {one.code: NEWS + what for one in problems if one.message in known}
        try:
            review.approve(version, changes=changes, waivers=waivers, reason=NEWS + what, work=work)
        except review.ApprovalRefusedError as refusal:
            raise RefusedError(refusal.code, refusal.problems[0].message) from refusal
