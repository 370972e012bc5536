"""A fictional developer's sales, one dict per instalment."""

import re
from calendar import monthrange
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from tests.portfolios.countries import COUNTRIES
from tests.portfolios.people import make_buyer
from tests.portfolios.wordings import wordings

CONTRACT_FIELDS = (
    "project", "unit", "contract", "buyer_name", "buyer_tax_id", "sale_date", "sale_price",
    "monthly_income", "contract_status",
)  # fmt: skip
FIELDS = (
    *CONTRACT_FIELDS,
    "instalment_number", "instalment_kind", "due_date", "amount", "paid_date", "paid_amount",
)  # fmt: skip
KINDS = ("down_payment", "monthly", "balloon", "keys", "bank_financing")
STATUSES = ("active", "settled", "cancelled")
_HABITS = {
    "punctual": 44, "late": 16, "partial": 8, "early": 7, "stopped": 11, "settled": 6,
    "cancelled": 8,
}  # fmt: skip


def make_portfolio(seed, *, contracts, as_of, country, projects=None):
    """About 21 rows a contract. Two to four projects unless `projects` (1 to 6) says otherwise."""
    rng = Random(f"portfolio {seed}")
    names = rng.sample(wordings(country)["names"]["projects"], projects or rng.randint(2, 4))
    pattern = rng.choice(["{}", "{:06}", "CT-{:05}", "V{:04}", "CV/{:04}"])
    first = rng.choice([1, 101, 4001])
    numbers_repeat, restart = rng.random() < 0.5, rng.random() < 0.5
    rows, buyers, freed = [], [], {}
    for index in range(contracts):
        place, project = index // len(names), names[index % len(names)]
        investor = buyers and rng.random() < 0.08
        buyers.append(rng.choice(buyers) if investor else _buyer(rng, country))
        sale = _sale(rng, buyers[-1], as_of - timedelta(rng.randint(3, 600))) | {
            "project": project,
            "unit": freed.pop(project, f"{'AB'[place % 2]}-{place // 8 + 1}0{place // 2 % 4 + 1}"),
            "contract": pattern.format(first + (place if numbers_repeat else index)),
        }
        instalments = _schedule(rng, sale, restart=restart)
        _pay(rng, instalments, as_of)
        if instalments[0]["contract_status"] == "cancelled":
            freed[project] = sale["unit"]
        rows += instalments
    return rows


def next_month(rows, *, seed, as_of, country):
    """The same portfolio at `as_of`, a month later: payments, a cancellation and a new sale."""
    rng = Random(f"month {seed} {as_of}")
    start = add_months(as_of, -1, day=31 if as_of == month_end(as_of) else as_of.day)
    contracts = by_contract([dict(row) for row in rows])
    active = [c for c in contracts if c[0]["contract_status"] == "active"]
    if active:
        _set_status(active.pop(rng.randrange(len(active))), "cancelled")
    for instalments in active:
        unpaid = [r for r in instalments if not r["paid_amount"] and r["due_date"] <= as_of]
        behind = unpaid and (start - unpaid[0]["due_date"]).days > 30
        if rng.random() < (0.15 if behind else 0.93):
            for row in unpaid:
                day = max(row["due_date"], start + timedelta(1)) + timedelta(rng.randint(0, 4))
                row.update(paid_date=min(day, as_of), paid_amount=row["amount"])
        _settle_if_paid(instalments, as_of)

    last = max(rows, key=lambda row: (len(row["contract"]), row["contract"]))
    number = re.sub(r"\d+$", lambda m: str(int(m[0]) + 1).zfill(len(m[0])), last["contract"])
    sale = _sale(rng, _buyer(rng, country), as_of - timedelta(rng.randint(1, 25))) | {
        "project": last["project"],
        "unit": f"C-{len(contracts)}",
        "contract": number,
    }
    restart = sum(row["instalment_number"] == 1 for row in contracts[0]) > 1
    sold = _schedule(rng, sale, restart=restart)
    sold[0].update(paid_date=sold[0]["due_date"], paid_amount=sold[0]["amount"])
    return [row for instalments in (*contracts, sold) for row in instalments]


def grouped(rows, *fields):
    groups = {}
    for row in rows:
        groups.setdefault(tuple(map(row.get, fields)), []).append(row)
    return list(groups.values())


def by_contract(rows):
    return grouped(rows, "project", "contract")


def add_months(start, months, *, day):
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(day, monthrange(year, month + 1)[1]))


def month_end(start, months=0):
    return add_months(start, months, day=31)


def cents(value):
    return Decimal(value).quantize(Decimal("0.01"))


def _buyer(rng, country):
    name, tax_id = make_buyer(rng, country)
    scale = COUNTRIES[country].price_scale
    income = cents(rng.randrange(6000, 24000, 50) * scale) if rng.random() < 0.87 else None
    return name, tax_id, income, scale


def _sale(rng, buyer, day):
    name, tax_id, income, scale = buyer
    return dict.fromkeys(FIELDS) | {
        "buyer_name": name,
        "buyer_tax_id": tax_id,
        "monthly_income": income,
        "sale_date": day,
        "sale_price": cents(rng.randrange(110_000, 420_000, 10) * scale),
        "contract_status": "active",
    }


def _schedule(rng, sale, *, restart):
    signed, price = sale["sale_date"], sale["sale_price"]
    day, term = rng.choice([5, 10, 15, 15, 20, 25, 28, 30, 31]), rng.choice([10, 12, 15, 18, 24])
    downs = rng.choice([1, 1, 2, 3])

    def spread(kind, percent, months, day=day):
        return [
            (add_months(signed, m, day=day), kind, cents(price * percent / 100 / len(months)))
            for m in months
        ]

    end = downs + term
    plan = spread("down_payment", rng.randint(5, 20), range(downs), signed.day)
    plan += spread("monthly", rng.randint(10, 22), range(downs, end))
    if rng.random() < 0.6:
        plan += spread("balloon", rng.randint(4, 10), range(6, end, 6))
    if rng.random() < 0.6:
        plan += spread("keys", rng.randint(4, 10), [end])
    last_kind = "bank_financing" if rng.random() < 0.85 else "balloon"
    plan.append((add_months(signed, end + 2, day=day), last_kind, price - sum(p[2] for p in plan)))

    rows, counts = [], {}
    for due, kind, amount in sorted(plan):
        series = kind if restart else None
        counts[series] = number = counts.get(series, 0) + 1
        row = dict(sale, instalment_number=number, instalment_kind=kind, due_date=due)
        rows.append(row | {"amount": amount})
    return rows


def _pay(rng, instalments, as_of):
    habit = rng.choices(list(_HABITS), list(_HABITS.values()))[0]
    signed = instalments[0]["sale_date"]
    turn = max(signed, as_of - timedelta(rng.randint(10, 300)))
    # Tapes are drawn a few days after their position date, so some payments are later than it.
    drawn = as_of + timedelta(4)
    for row in instalments:
        due, paid = row["due_date"], row["amount"]
        low, high = {"late": (0, 55), "early": (-70, 0)}.get(habit, (-3, 3))
        day = max(signed, due + timedelta(rng.randint(low, high)))
        if habit == "settled":
            day = min(day, turn)
        elif day > drawn or (habit in ("stopped", "cancelled") and due > turn):
            continue
        elif habit == "partial" and rng.random() < 0.25:
            paid = cents(paid * rng.randint(30, 90) / 100)
        elif rng.random() < 0.01:
            paid = cents(int(paid) + 10)
        row.update(paid_date=day, paid_amount=paid)
    if habit == "cancelled":
        _set_status(instalments, "cancelled")
    else:
        _settle_if_paid(instalments, as_of)


def _settle_if_paid(instalments, as_of):
    if all((r["paid_amount"] or 0) >= r["amount"] and r["paid_date"] <= as_of for r in instalments):
        _set_status(instalments, "settled")


def _set_status(instalments, status):
    for row in instalments:
        row["contract_status"] = status
