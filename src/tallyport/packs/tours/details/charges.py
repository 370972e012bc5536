"""The amounts beside the price: compulsory fees, child fare, deposit and single supplement."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.text import fold
from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.currency import currency_beside
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.vocabulary import WORDS

CHARGE_FIELDS = {
    "child": "child_fare",
    "deposit": "deposit",
    "single_supplement": "single_supplement",
}
"""The roles of amounts that have a field of their own."""
_CLAUSE_BREAK = re.compile(r"[,;|•](?!\d)")


def read_charges(flyer: Flyer, placed: list[Placed], draft: Draft) -> None:
    clear = [entry for entry in placed if not entry.amount.doubtful]
    fees = {
        entry.amount: clause
        for entry in clear
        if entry.role == "fee"
        and WORDS.has("compulsory", fold(clause := _clause(entry.amount.span)))
    }
    rows = [
        {"label": clause, "amount": fee.value, "currency": currency_beside(flyer, fee, draft)}
        for fee, clause in fees.items()
    ]
    draft.put("fees", rows, (fee.span.evidence() for fee in fees))
    for role, name in CHARGE_FIELDS.items():
        entries = [
            entry
            for entry in clear
            if entry.role == role
            and currency_beside(flyer, entry.amount, draft) == draft.values.get("currency")
        ]
        if entries:
            _put_charge(name, entries[0], draft)


def _put_charge(name: str, entry: Placed, draft: Draft) -> None:
    value, evidence = entry.amount.value, [entry.amount.span.evidence()]
    if name == "child_fare" and WORDS.pattern("less", "roles.discount").search(entry.label.own):
        if draft.values.get("price_from", 0) <= value:
            return
        value = draft.values["price_from"] - value
        evidence += draft.evidence["price_from"][:1]
    draft.put(name, value, evidence)


def _clause(span: Span) -> str:
    """The words around a fee, which also say whether it is per day or per head."""
    breaks = [match.span() for match in _CLAUSE_BREAK.finditer(span.line.text)]
    start = max((end for _, end in breaks if end <= span.start), default=0)
    end = min((start for start, _ in breaks if start >= span.end), default=None)
    return span.line.text[start:end].strip(" *-.")
