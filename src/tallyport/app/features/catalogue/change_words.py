"""A change, in the reader's language. Prices are the partner's, so this is for staff only."""

from __future__ import annotations

from decimal import Decimal

from django.utils.translation import gettext as _

from tallyport.app.store.models import Change
from tallyport.app.wording.formats import day, number
from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.changes import Cause, ChangeKind
from tallyport.core.plain import Json

_MOST_NAMED = 4


def describe_change(change: Change) -> str:
    """One line, without the record's name."""
    particulars = particulars_of(change)
    return f"{label(change.kind)}: {particulars}" if particulars else label(change.kind)


def particulars_of(change: Change) -> str:
    details = change.details
    match change.kind:
        case ChangeKind.PRICE_UP | ChangeKind.PRICE_DOWN:
            before, after = (amount(details[when]) for when in ("before", "after"))
            moved = f"{details['currency']} {before} → {after}"
            return moved if details.get("is_headline", True) else f"{moved} ({_dates(details)})"
        case ChangeKind.PRICE_RESTATED:
            return f"{_terms(details['before'])} → {_terms(details['after'])}"
        case ChangeKind.INCLUSIONS_CHANGED:
            sides = ((_("now has %(items)s"), "added"), (_("no longer has %(items)s"), "removed"))
            return "; ".join(
                words % {"items": _some([f"“{item}”" for item in details[side]])}
                for words, side in sides
                if details[side]
            )
        case ChangeKind.CORRECTED:
            return _some([label(name) for name in details["fields"]])
        case ChangeKind.WITHDRAWN if change.cause != Cause.NEWS:
            return translate_sentence(details.get("reason", ""))
    return _dates(details)


def amount(value: str | None) -> str:
    return number(value, 2 if value and Decimal(value) % 1 else 0)


def _terms(terms: Json) -> str:
    size = terms["group_size"] and _("from %(size)s travellers") % {"size": terms["group_size"]}
    basis = [label(terms[name]).lower() for name in ("price_basis", "occupancy")]
    return " ".join(filter(None, [terms["currency"], amount(terms["price"]), *basis, size]))


def _dates(details: Json) -> str:
    return _some([day(start) for start in details.get("dates", [])])


def _some(items: list[str]) -> str:
    named, more = ", ".join(items[:_MOST_NAMED]), len(items) - _MOST_NAMED
    return _("%(items)s and %(more)s more") % {"items": named, "more": more} if more > 0 else named
