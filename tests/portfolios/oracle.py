"""The 13 indicators, row by row from their definitions. Shares no code with the product."""

from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext

ZERO = Decimal(0)
AGES = {"current": 0, "d1_30": 30, "d31_60": 60, "d61_90": 90, "d91_180": 180}
LADDER = {14: "0.005", 30: "0.01", 60: "0.03", 90: "0.10", 120: "0.30", 150: "0.50", 180: "0.70"}


def indicators(rows, as_of, fields):
    """`fields` are those that the tape has; any other value in `rows` is ignored."""
    with localcontext(prec=50):
        return _indicators(_contracts(rows, as_of, fields), as_of, fields)


def credited(row, as_of):
    if row.get("paid_date") and row["paid_date"] > as_of:
        return ZERO
    if row.get("paid_amount"):
        return min(row["paid_amount"], row["amount"])
    return row["amount"] if row.get("paid_date") else ZERO


def _contracts(rows, as_of, fields):
    contracts = {}
    for source in rows:
        row = {field: source.get(field) for field in fields}
        row["credited"] = credited(row, as_of)
        row["open"] = row["amount"] - row["credited"]
        row["late"] = max((as_of - row["due_date"]).days, 0) if row["open"] > 0 else 0
        contracts.setdefault((row.get("project"), row["contract"]), []).append(row)
    return [
        {
            "rows": own,
            "B": sum(row["open"] for row in own),
            "L": max(row["late"] for row in own),
            "P": _next_monthly(own, as_of),
            "price": own[0].get("sale_price") or ZERO,
            "income": own[0].get("monthly_income") or ZERO,
            "cancelled": own[0].get("contract_status") == "cancelled",
            "buyer": own[0].get("buyer_tax_id") or own[0].get("buyer_name") or key,
        }
        for key, own in contracts.items()
    ]


def _next_monthly(rows, as_of):
    coming = [r for r in rows if r.get("instalment_kind") == "monthly" and r["due_date"] > as_of]
    return min(coming, key=lambda r: (r["due_date"], -r["amount"]))["amount"] if coming else ZERO


def _indicators(contracts, as_of, fields):
    standing = [c for c in contracts if not c["cancelled"]]
    active = [c for c in standing if c["B"] > 0]
    rows = [row for c in active for row in c["rows"]]
    balance = _balance(active)

    ageing = dict.fromkeys([*AGES, "d181_plus"], ZERO)
    for row in rows:
        age = next((name for name, days in AGES.items() if row["late"] <= days), "d181_plus")
        ageing[age] += row["open"]
    buyers = {}
    for c in active:
        buyers[c["buyer"]] = buyers.get(c["buyer"], ZERO) + c["B"]

    year_ago = as_of - timedelta(365)
    billed = [r for c in standing for r in c["rows"] if year_ago < r["due_date"] <= as_of]
    if "paid_date" not in fields and "paid_amount" not in fields:
        billed = []
    coming = [r for r in rows if r["due_date"] >= as_of]
    priced = [c for c in active if c["price"] > 0]
    earning = [c for c in active if c["income"] > 0 and c["P"] > 0]
    screened = [c for c in priced if c["income"] > 0]
    return {
        "active_contracts": len(active),
        "outstanding_balance": _money(balance),
        "overdue_amount": _money(sum(r["open"] for r in rows if r["late"] > 0)),
        "ageing": {name: _money(value) for name, value in ageing.items()},
        "npl90": _ratio(_balance(c for c in active if c["L"] > 90), balance),
        "collection_rate": _ratio(
            sum(r["credited"] for r in billed), sum(r["amount"] for r in billed)
        ),
        "weighted_ltv": _ratio(sum(c["B"] * c["B"] / c["price"] for c in priced), _balance(priced)),
        "wal_years": _ratio(
            sum(r["open"] * (r["due_date"] - as_of).days for r in coming),
            365 * sum(r["open"] for r in coming),
        ),
        "payment_to_income": _ratio(
            sum(c["B"] * c["P"] / c["income"] for c in earning), _balance(earning)
        ),
        "cancellation_rate": _ratio(
            len(contracts) - len(standing), len(contracts) if "contract_status" in fields else 0
        ),
        "provision": _money(sum(c["B"] * _provision_rate(c["L"]) for c in active)),
        "repasse_eligible_share": _ratio(sum(map(_eligible, screened)), len(screened)),
        "top10_concentration": _ratio(sum(sorted(buyers.values())[-10:]), balance),
    }


def _balance(contracts):
    return sum(c["B"] for c in contracts)


def _provision_rate(late):
    return Decimal(next((rate for days, rate in LADDER.items() if late <= days), "1"))


def _eligible(contract):
    first_payment = contract["B"] / 360 + contract["B"] * Decimal("0.009")
    return (
        contract["L"] <= 30
        and contract["B"] <= Decimal("0.80") * contract["price"]
        and first_payment <= Decimal("0.30") * contract["income"]
    )


def _money(value):
    return str(Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP))


def _ratio(part, whole):
    if not whole:
        return None
    return str((Decimal(part) / whole).quantize(Decimal("0.000001"), ROUND_HALF_UP))
