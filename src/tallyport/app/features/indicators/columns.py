"""The columns of lists of contracts and instalments: their headings, and how values are written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from tallyport.app.features.indicators.measures import NOTHING, written
from tallyport.app.wording.formats import day
from tallyport.packs.receivables.typed_figures import Unit

_CHOICES = {
    "down_payment": noop("Down payment"),
    "monthly": noop("Monthly"),
    "balloon": noop("Balloon"),
    "keys": noop("On delivery of keys"),
    "bank_financing": noop("Bank financing"),
    "active": noop("Active"),
    "settled": noop("Settled"),
    "cancelled": noop("Cancelled"),
}


@dataclass(frozen=True, slots=True)
class Column:
    words: str
    kind: Unit | str = "text"

    @property
    def label(self) -> str:
        return _(self.words)

    @property
    def is_number(self) -> bool:
        return self.kind != "text" and self.kind != "choice"

    def write(self, value: Any) -> str:
        if value is None:
            return NOTHING
        if isinstance(self.kind, Unit):
            return written(value, self.kind)
        if self.kind == "date":
            return day(value)
        return _(_CHOICES.get(value, value)) if self.kind == "choice" else str(value)


COLUMNS = {
    "project": Column(noop("Project")),
    "contract": Column(noop("Contract")),
    "unit": Column(noop("Unit")),
    "buyer_name": Column(noop("Buyer")),
    "buyer_tax_id": Column(noop("Tax id")),
    "sale_date": Column(noop("Sale date"), "date"),
    "sale_price": Column(noop("Sale price"), Unit.MONEY),
    "monthly_income": Column(noop("Monthly income"), Unit.MONEY),
    "contract_status": Column(noop("Contract status"), "choice"),
    "instalment_kind": Column(noop("Instalment"), "choice"),
    "instalment_number": Column(noop("No."), Unit.COUNT),
    "due_date": Column(noop("Due date"), "date"),
    "amount": Column(noop("Amount"), Unit.MONEY),
    "paid_date": Column(noop("Paid date"), "date"),
    "paid_amount": Column(noop("Paid amount"), Unit.MONEY),
    "open": Column(noop("Still owed"), Unit.MONEY),
    "balance": Column(noop("Balance"), Unit.MONEY),
    "overdue": Column(noop("Overdue amount"), Unit.MONEY),
    "days_late": Column(noop("Days late"), Unit.COUNT),
    "instalments_late": Column(noop("Instalments late"), Unit.COUNT),
    "last_paid": Column(noop("Last payment"), "date"),
    "next_payment": Column(noop("Next monthly instalment"), Unit.MONEY),
    "collected": Column(noop("Paid in 12 months"), Unit.MONEY),
    "fell_due": Column(noop("Due in 12 months"), Unit.MONEY),
    "counts": Column(noop("Counted")),
    "reason": Column(noop("In the way")),
    "lacks": Column(noop("Left out for lack of")),
}
