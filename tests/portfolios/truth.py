"""Reduces a portfolio to what a file in a given layout can tell."""

from tests.portfolios.oracle import credited
from tests.portfolios.portfolio import FIELDS, add_months, by_contract, grouped


def fields_of(layout):
    present = {"contract", "due_date", "amount", *layout.columns}
    if layout.project_in != "column":
        present.add("project")
    if "annual_income" in present:
        present.add("monthly_income")
    if "balance" in present or layout.months_paid:
        present.add("paid_amount")
    return [field for field in FIELDS if field in present]


def tell(rows, layout, as_of):
    fields = fields_of(layout)
    rows = [dict(row) for row in rows]
    if layout.project_in == "title" or "project" not in fields:
        # Contract numbers repeat across projects, so such a file can hold only one.
        only = rows[0]["project"]
        rows = [row for row in rows if row["project"] == only]
    if "contract_status" not in fields:
        rows = [row for row in rows if row["contract_status"] != "cancelled"]
    if layout.shape == "months":
        _move_to_due_day(rows, stated="due_day" in layout.columns)
    for row in rows:
        if "paid_date" not in fields:
            row.update(paid_amount=credited(row, as_of) or None, paid_date=None)

    # Instalments that the file cannot tell apart are one record.
    key = [f for f in ("instalment_kind", "instalment_number", "due_date") if f in fields]
    rows = [_merged(same) for same in grouped(rows, "project", "contract", *key)]
    if "paid_amount" not in fields:
        for row in rows:
            unpaid = row["amount"] - (row["paid_amount"] or 0)
            if "paid_date" not in fields:
                row["amount"] = unpaid
            elif unpaid > 0:
                row["paid_date"] = None
    return [{field: row[field] for field in fields} for row in rows if row["amount"] > 0]


def _move_to_due_day(rows, *, stated):
    for own in by_contract(rows):
        days = [row["due_date"].day for row in own if row["instalment_kind"] == "monthly"]
        day = max(days, default=31) if stated else 31
        for row in own:
            row["due_date"] = add_months(row["due_date"], 0, day=day)


def _merged(rows):
    if len(rows) == 1:
        return rows[0]
    return rows[0] | {
        "amount": sum(row["amount"] for row in rows),
        "paid_amount": sum(row["paid_amount"] or 0 for row in rows) or None,
        "paid_date": max((row["paid_date"] for row in rows if row["paid_date"]), default=None),
    }
