"""Columns that are no field of the schema, most of them easy to mistake for one."""

from datetime import date, timedelta
from decimal import Decimal
from zlib import crc32

from tests.portfolios.oracle import credited
from tests.portfolios.portfolio import cents, month_end

CONTRACT_DECOYS = (
    "company", "broker", "list_price", "commission", "area", "birth_date", "delivery_date",
    "phone", "index",
)  # fmt: skip
INSTALMENT_DECOYS = ("issue_date", "business_day", "corrected", "slip", "days_late")
PAYMENT_DECOYS = ("interest", "fine", "paid_with_charges", "credit_date", "paid_flag")
DECOYS = CONTRACT_DECOYS + INSTALMENT_DECOYS + PAYMENT_DECOYS


def decoy(key, row, voice):
    # A checksum, not a random draw, so that a contract keeps its values from month to month.
    salt = crc32(f"{row.get('project')} {row['contract']}".encode())
    if key in CONTRACT_DECOYS:
        return _of_contract(key, row, voice, salt)
    if key in INSTALMENT_DECOYS:
        return _of_instalment(key, row, voice.as_of, salt)
    return _of_payment(key, row, voice)


def _of_contract(key, row, voice, salt):
    price = row.get("sale_price") or Decimal(200_000 + salt % 900 * 100)
    names = voice.words["names"]
    match key:
        case "company":
            return voice.say("company")
        case "broker":
            return f"{names['first'][salt % 5]} {names['last'][salt % 5]}"
        case "list_price":
            return cents(round(price * (103 + salt % 9) / 100, -2))
        case "commission":
            return cents(price * 4 / 100)
        case "area":
            return 42 + salt % 90
        case "birth_date":
            return date(1970, 1, 1) + timedelta(salt % 10_000)
        case "delivery_date":
            return month_end(date(2028, 1, 1), len(row.get("project") or ""))
        case "phone":
            return f"(00) 5550-{salt % 10_000:04}"
    indexes = voice.words["report"]["indexes"]
    return indexes[salt % len(indexes)]


def _of_instalment(key, row, as_of, salt):
    due = row["due_date"]
    match key:
        case "issue_date":
            return min(due - timedelta(12 + salt % 9), as_of)
        case "business_day":
            return due + timedelta({5: 2, 6: 1}.get(due.weekday(), 0))
        case "corrected":
            return cents(row["amount"] * (1010 + salt % 40 + due.month) / 1000)
        case "slip":
            return str(crc32(f"{salt} {due} {row['amount']}".encode())).zfill(10)
    return max((as_of - due).days, 0) if credited(row, as_of) < row["amount"] else 0


def _of_payment(key, row, voice):
    paid, day = row.get("paid_amount"), row.get("paid_date")
    if key == "paid_flag":
        full, unpaid, part = voice.choice_words("paid_flag")
        return unpaid if not paid else part if paid < row["amount"] else full
    if not (paid and day):
        return None
    late = max((day - row["due_date"]).days, 0)
    interest, fine = cents(paid * late / 3000), cents(paid / 50 if late else 0)
    return {
        "interest": interest,
        "fine": fine,
        "paid_with_charges": paid + interest + fine,
        "credit_date": day + timedelta({4: 3, 5: 2}.get(day.weekday(), 1)),
    }[key]
