"""The words for states, roles and other names that are stored as codes."""

from __future__ import annotations

from django.utils.translation import gettext, pgettext

CONTEXT = "label"
"""Keeps a label apart from a button with the same English, such as Open or Review."""

_LABELS = {
    "received": "Reading",
    "extracted": "Reading",
    "awaiting_pages": "Reading",
    "normalized": "Checking",
    "validated": "Checking",
    "no_records": "Nothing found",
    "superseded": "Replaced",
    "in_phase": "In progress",
    "waiting": "Waiting for the partner",
    "receive": "Received",
    "extract": "File read",
    "await_pages": "Waiting for other pages",
    "normalize": "Values found",
    "find_nothing": "Nothing found",
    "pass": "Passed the checks",
    "hold": "Held for review",
    "publish": "Published",
    "skip": "Skipped",
    "refuse": "Refused",
    "fail": "Failed",
    "retry": "Tried again",
    "reopen": "Reopened",
    "reject": "Rejected",
    "supersede": "Replaced",
    "withdraw": "Withdrawn",
    "expire": "Expired",
    "enter_phase": "Moved",
    "finish": "Done",
    "wait": "Waiting for the partner",
    "cancel": "Cancelled",
    "exclude": "Excluded",
    "include": "Included again",
    "waive": "Waived",
    "approve": "Approved",
    "doubt": "To confirm",
    "price_basis": "Price is for",
    "occupancy": "Room",
    "inclusions": "Included",
    "exclusions": "Not included",
    "unplaced": "Purpose unknown",
    "project": "Development",
    "buyer_name": "Buyer's name",
    "buyer_tax_id": "Buyer's tax id",
    "instalment_kind": "Kind of instalment",
    "paid_date": "Payment date",
    "paid_flag": "Paid or open",
    "as_of": "As-of date",
    "as_of_rule": "As-of date rule",
    "future_payment_days": "Days until a payment is in the future",
    "future_payment_share": "Share of payments in the future",
    "absent_contracts_share": "Share of absent contracts",
    "absent_instalments_share": "Share of absent instalments",
    "least_amount_factor": "Largest fall in amounts",
    "most_amount_factor": "Largest rise in amounts",
    "overpaid_factor": "Overpayment factor",
    "npl_days": "Days late for non-performing",
    "transfer_days_late": "Bank transfer: days late",
    "transfer_ltv": "Bank transfer: loan to value",
    "transfer_income_share": "Bank transfer: share of income",
    "transfer_months": "Bank transfer: months",
    "transfer_monthly_rate": "Bank transfer: monthly interest",
}


def english_label(code: str) -> str:
    """Any other code is its own words, as most of a pack's fields and phases are."""
    words = _LABELS.get(code) or code.replace("_", " ")
    return words[:1].upper() + words[1:]


def label(code: str | None) -> str:
    if not code:
        return ""
    words = english_label(str(code))
    own = pgettext(CONTEXT, words)
    return gettext(words) if own == words else own
