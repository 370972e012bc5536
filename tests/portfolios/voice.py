"""How one layout words its headers and prints its values."""

import unicodedata
from datetime import date
from decimal import Decimal
from random import Random

from tests.portfolios.countries import COUNTRIES
from tests.portfolios.decoys import DECOYS, decoy
from tests.portfolios.people import ID_NAMES, punctuated
from tests.portfolios.portfolio import KINDS, STATUSES
from tests.portfolios.wordings import wordings

CHOICES = {"instalment_kind": KINDS, "contract_status": STATUSES}
GROUPS = {
    "contract": ("project", "unit", "contract", "sale_date", "sale_price", "contract_status"),
    "buyer": ("buyer_name", "buyer_tax_id", "monthly_income", "annual_income"),
    "instalment": ("instalment_number", "instalment_kind", "due_date", "amount", "balance"),
    "payment": ("paid_date", "paid_amount"),
}
GROUP_OF = {key: group for group, keys in GROUPS.items() for key in keys}
DATE_FORMATS = {
    "slashes": "{a:02}/{b:02}/{y}",
    "short_year": "{a:02}/{b:02}/{yy:02}",
    "unpadded": "{a}/{b}/{y}",
    "dashes": "{a:02}-{b:02}-{y}",
    "dots": "{a:02}.{b:02}.{y}",
    "iso": "{y}-{m:02}-{d:02}",
    "timestamp": "{y}-{m:02}-{d:02} 00:00:00",
    "yyyymmdd": "{y}{m:02}{d:02}",
    "dd-mon-yy": "{d:02}-{mon}-{yy:02}",
}
MONTH_FORMATS = {"mon/yy": "{mon}/{yy:02}", "mm/yyyy": "{m:02}/{y}", "yyyy-mm": "{y}-{m:02}"}


class Month(date):
    """A date cell shown without its day."""


class Voice:
    def __init__(self, layout, as_of):
        self.layout, self.as_of = layout, as_of
        self.country, self.words = COUNTRIES[layout.country], wordings(layout.country)
        self.workbook = layout.file_type == "xlsx"
        self.values = {}
        self._picked = {}

    def pick(self, name, options):
        # Each name has its own draw, so that adding a column renames no other.
        if name not in self._picked:
            everyday = self.layout.wording == "everyday"
            rng = Random(f"{self.layout.seed} {name}")
            self._picked[name] = options[0] if everyday else rng.choice(options)
        return self._picked[name]

    def say(self, name):
        return self.layout.phrases.get(name) or self.pick(name, self.words["report"][name])

    def choice_words(self, name):
        return self.pick(f"words {name}", self.words["choices"][name]).split(";")

    def label(self, key):
        if key in self.layout.headers:
            return self.layout.headers[key]
        database = self.layout.wording == "database"
        options = [text for text in self.words["headers"][key] if ("_" in text) == database]
        text = self.pick(f"header {key}", options).format(id=ID_NAMES[self.layout.country])
        if self.layout.wording == "capitals":
            plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore")
            return plain.decode().upper()
        return text

    def header(self, key):
        """One part, or two for a column under a merged heading."""
        if not (self.layout.two_row_header and key in GROUP_OF):
            return (self.label(key),)
        top = self.pick(f"group {GROUP_OF[key]}", self.words["groups"][GROUP_OF[key]])
        short = key not in self.layout.headers and self.words["under_groups"].get(key)
        return top, self.pick(f"under {key}", short) if short else self.label(key)

    def value(self, key, row, contract):
        """The column's value for a row, before formatting; `contract` is its contract's rows."""
        if key in DECOYS:
            return decoy(key, row, self)
        if key in CHOICES:
            return self._word(key, row[key], contract)
        match key:
            case "annual_income":
                return row["monthly_income"] and row["monthly_income"] * 12
            case "balance":
                return row["amount"] - (row["paid_amount"] or 0)
            case "due_day":
                return max(other["due_date"].day for other in contract)
            case "contract" if row[key].isdigit() and not row[key].startswith("0"):
                return int(row[key])
            case "buyer_tax_id":
                return self._tax_id(row[key])
            case "instalment_number":
                return self._number(row, contract)
            case "paid_date":
                return row[key] or self.layout.no_date or None
            case "paid_amount" if not row[key]:
                return Decimal("0.00") if self.layout.no_money == "0" else self.layout.no_money
        return row[key]

    def cell(self, value):
        if isinstance(value, Decimal):
            native = self.workbook and self.layout.numbers == "native"
            return value if native else self.text(value)
        if isinstance(value, date):
            if self.layout.dates == "serial":
                return (value - date(1899, 12, 30)).days
            return value if self.workbook and self.layout.dates == "native" else self.text(value)
        if isinstance(value, str) and value and self.layout.padded:
            return value.ljust(len(value) // 10 * 10 + 10)
        return value

    def text(self, value):
        if isinstance(value, Decimal):
            return self._money(value)
        if isinstance(value, date):
            return self.day(value, DATE_FORMATS.get(self.layout.dates, DATE_FORMATS["slashes"]))
        return str(value)

    def day(self, value, pattern=DATE_FORMATS["slashes"]):
        d, m, y = value.day, value.month, value.year
        a, b = (d, m) if self.country.date_order == "dmy" else (m, d)
        month = self.words["report"]["months"][m - 1]
        return pattern.format(a=a, b=b, d=d, m=m, y=y, yy=y % 100, mon=month)

    def month(self, value):
        if self.workbook and self.layout.months == "native":
            return Month(value.year, value.month, 1)
        return self.day(value, MONTH_FORMATS.get(self.layout.months, MONTH_FORMATS["mon/yy"]))

    def legend(self, field):
        """Code, word and choice. Codes are shuffled so that only the legend explains them."""
        if f"codes {field}" not in self._picked:
            codes = Random(f"{self.layout.seed} {field}").sample(range(1, 10), len(CHOICES[field]))
            prefix = self.pick("code prefix", ["", "X"]) if field == "instalment_kind" else "S"
            self._picked[f"codes {field}"] = [f"{prefix}{code}" for code in codes]
        codes = self._picked[f"codes {field}"]
        return list(zip(codes, self.choice_words(field), CHOICES[field], strict=False))

    def _word(self, field, choice, contract):
        code, word, _ = self.legend(field)[CHOICES[field].index(choice)]
        if self.layout.legend:
            word = code
        elif choice == "active" and self._in_arrears(contract):
            word = self.choice_words(field)[-1]
        self.values.setdefault(field, {})[word] = choice
        return word

    def _in_arrears(self, contract):
        unpaid = (r for r in contract if not (r.get("paid_date") or r.get("paid_amount")))
        return any(isinstance(r["due_date"], date) and r["due_date"] < self.as_of for r in unpaid)

    def _tax_id(self, tax_id):
        if self.layout.tax_ids == "punctuated":
            return punctuated(tax_id, self.layout.country)
        # Only Brazilian numbers have a known length from which lost zeros can be restored.
        as_number = self.layout.tax_ids == "number" and self.layout.country == "BR"
        return int(tax_id) if as_number else tax_id

    def _number(self, row, contract):
        number = row["instalment_number"]
        if self.layout.instalment_numbers == "of_total":
            restarts = len({r["instalment_number"] for r in contract}) < len(contract)
            kind = row.get("instalment_kind")
            series = (r for r in contract if not restarts or r.get("instalment_kind") == kind)
            return f"{number:03}/{max(r['instalment_number'] for r in series):03}"
        return f"{number:03}" if self.layout.instalment_numbers == "zeros" else number

    def _money(self, value):
        style = self.layout.numbers
        text = f"{value:.2f}" if style in ("plain", "trimmed") else f"{value:,.2f}"
        if style == "trimmed":
            text = text.rstrip("0").rstrip(".")
        if (self.layout.decimal_mark or self.country.decimal_mark) == ",":
            text = text.translate(str.maketrans(",.", ".,"))
        return self.country.sign.format(text) if style == "currency" else text
