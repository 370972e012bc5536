"""The ways in which a developer may lay out a tape, and writing a portfolio in one of them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.portfolios.countries import COUNTRIES
from tests.portfolios.decoys import CONTRACT_DECOYS, DECOYS, INSTALMENT_DECOYS, PAYMENT_DECOYS
from tests.portfolios.portfolio import FIELDS
from tests.portfolios.sheets import OF_CONTRACT, arrange
from tests.portfolios.truth import fields_of, tell
from tests.portfolios.voice import DATE_FORMATS, GROUP_OF, MONTH_FORMATS, Voice
from tests.portfolios.writers import save

PAYMENTS = {
    "paid": ("paid_date", "paid_amount"),
    "date_only": ("paid_date",),
    "amount_only": ("paid_amount",),
    "balance": ("balance",),
    "open_items": (),
}


@dataclass(frozen=True, kw_only=True)
class Layout:
    seed: int = 0  # picks the wordings and shuffles the rows
    country: str = "BR"
    file_type: str = "csv"  # csv, tsv, txt, xlsx, html (saved as .xls)
    separator: str = ";"
    encoding: str = "utf-8"
    ragged: bool = False  # short lines are not filled out with separators

    shape: str = "flat"  # flat, first_row_only, contract_banners, two_sheets, months
    project_in: str = "column"  # column (if among `columns`), title, banner, sheet
    columns: tuple = FIELDS  # in order: fields, DECOYS, annual_income, balance, due_day
    order: str = "contract"  # contract, due_date, reversed, shuffled
    banners: str = "cells"  # cells, one_cell, pairs
    months: str = "mon/yy"  # native or one of MONTH_FORMATS
    months_paid: bool = False
    legend: bool = False

    wording: str = "everyday"  # everyday, varied, capitals, database
    headers: dict = field(default_factory=dict)  # column -> header, over the wording's own
    phrases: dict = field(default_factory=dict)  # likewise for the [report] wordings
    two_row_header: bool = False

    dates: str = "native"  # native (slashes outside a workbook), serial or one of DATE_FORMATS
    date_1904: bool = False
    numbers: str = "native"  # native (grouped outside one), grouped, plain, trimmed, currency
    decimal_mark: str = ""  # the country's if empty
    tax_ids: str = "punctuated"  # punctuated, bare, number
    instalment_numbers: str = "plain"  # plain, zeros, of_total
    no_date: str = ""
    no_money: str = ""  # "0" prints a formatted zero
    padded: bool = False

    titles: bool = False
    offset: tuple = (0, 0)  # empty rows above, empty columns to the left
    page_rows: int = 0
    subtotals: str = ""  # contract, project
    grand_total: bool = False
    total_words: bool = True
    footnotes: bool = False
    cut_rows: int = 0  # a fault: the last lines are lost, but the grand total still has them

    def __post_init__(self):
        sheets = self.shape == "two_sheets" or self.project_in == "sheet" or self.legend
        if sheets and self.file_type != "xlsx":
            raise ValueError("Several sheets need file_type='xlsx'.")
        if self.shape == "two_sheets" and self.project_in != "column":
            raise ValueError("Two sheets are joined on columns; use project_in='column'.")
        # Dropped here so that one option can be changed without restating the columns.
        columns = [
            key
            for key in self.columns
            if (key != "project" or self.project_in == "column")
            and (key in OF_CONTRACT or self.shape != "months")
        ]
        object.__setattr__(self, "columns", tuple(columns))


class Tape(NamedTuple):
    path: Path
    mapping: dict
    values: dict
    truth: list

    @property
    def fields(self):
        return list(self.mapping)


def write_tape(rows, layout, path_without_suffix, as_of):
    truth = tell(rows, layout, as_of)
    if not truth:
        raise ValueError("This layout shows none of these contracts; use a larger portfolio.")
    if all(row["due_date"].day <= 12 for row in truth) and layout.dates != "serial":
        # Nothing in so small a tape would settle the order of day and month.
        layout = replace(layout, dates="iso")
    return write_as_given(truth, layout, path_without_suffix, as_of)


def write_as_given(rows, layout, path_without_suffix, as_of):
    """Writes rows from `tell` untouched, so that a fault can be planted in them first."""
    voice = Voice(layout, as_of)
    path = save(arrange(rows, voice), layout, path_without_suffix)
    mapping = {name: _place(name, voice) for name in fields_of(layout)}
    return Tape(path, mapping, voice.values, rows)


def decoy_headers(layout):
    return [Voice(layout, None).label(key) for key in layout.columns if key in DECOYS]


def _place(name, voice):
    layout = voice.layout
    key = "annual_income" if name == "monthly_income" and name not in layout.columns else name
    if name == "project" and layout.project_in != "column":
        where = layout.project_in
        return "@sheet" if where == "sheet" else f"@{where}:{voice.label(name)}"
    if layout.shape == "contract_banners" and key in OF_CONTRACT:
        return f"@banner:{voice.label(key)}"
    if layout.shape == "months" and name == "due_date":
        day = f":{voice.label('due_day')}" if "due_day" in layout.columns else ""
        return f"@month_header{day}"
    if layout.shape == "months" and key not in OF_CONTRACT:
        parts = voice.choice_words("months_paid") if layout.months_paid else [""]
        return f"@months:{parts[name == 'paid_amount']}"
    if name == "paid_amount" and name not in layout.columns:
        return f"@amount_minus:{' > '.join(voice.header('balance'))}"
    return " > ".join(voice.header(key))


def random_layout(seed, *, payments=None, complete=False, **fixed):
    """Options in `fixed` are kept, and the rest are drawn to suit them.

    `payments` is a key of PAYMENTS. With `complete`, the file tells the whole portfolio, so
    its indicators are the portfolio's own.
    """
    rng, chosen = Random(f"layout {seed}"), dict(fixed, seed=seed)

    def draw(name, *options):
        return chosen.setdefault(name, rng.choice(options))

    def chance(name, probability):
        return chosen.setdefault(name, rng.random() < probability)

    draw("country", *["BR"] * 7, "MX", "US", *COUNTRIES)
    if fixed.get("shape") == "two_sheets" or fixed.get("project_in") == "sheet":
        chosen.setdefault("file_type", "xlsx")
    if fixed.get("legend"):
        chosen.setdefault("file_type", "xlsx")
    workbook = draw("file_type", *["xlsx"] * 6, *["csv"] * 4, "tsv", "txt", "html") == "xlsx"
    shapes = ["flat"] * 5 + ["first_row_only", "contract_banners"]
    shapes += ["two_sheets"] * 2 * (workbook and fixed.get("project_in", "column") == "column")
    shape = draw("shape", *shapes, *["months"] * (not complete))
    places = ["column"] * 4
    if shape != "two_sheets":
        places += ["banner"] + ["title"] * (not complete) + ["sheet"] * 2 * workbook
    project_in = draw("project_in", *places)
    payments = payments or rng.choice(["paid"] * 8 + list(PAYMENTS) * (not complete))
    chosen.setdefault("months_paid", shape == "months" and rng.random() < 0.5)
    chance("two_row_header", 0.2 * (shape in ("flat", "first_row_only")))
    draw("columns", _random_columns(rng, chosen, payments, complete))
    coded = {"instalment_kind", "contract_status"} & set(chosen["columns"])
    chance("legend", 0.2 * bool(workbook and coded))

    draw("separator", ";", ";", ",", ",", "\t", "|")
    draw("encoding", "utf-8", "utf-8-sig", "cp1252", "cp1252", "utf-16")
    chance("ragged", 0.4)
    draw("order", "contract", "contract", "contract", "due_date", "reversed", "shuffled")
    draw("banners", "cells", "one_cell", "pairs")
    draw("months", "native", *MONTH_FORMATS)
    labelled = shape == "contract_banners" or project_in in ("title", "banner")
    draw("wording", *["varied"] * 4, "capitals", *["database"] * (not labelled))
    dates = draw("dates", *["native"] * (14 if workbook else 4), "serial", *DATE_FORMATS)
    chance("date_1904", 0.1 * (workbook and dates == "native"))
    draw("numbers", *["native"] * (9 if workbook else 1), "grouped", "plain", "trimmed", "currency")
    # A database export ignores the local decimal mark.
    draw("decimal_mark", "", "", "." if chosen["numbers"] in ("plain", "trimmed") else "")
    draw("tax_ids", "punctuated", "punctuated", "bare", "number")
    draw("instalment_numbers", "plain", "plain", "zeros", "of_total")
    draw("no_date", "", "", "", "-", "00000000" if dates == "yyyymmdd" else "00/00/0000")
    draw("no_money", "", "", "0", "-")
    chance("padded", 0.15)
    # Under bare months, only the title says that the cells are amounts to be received.
    chance("titles", 1 if shape == "months" else 0.6)
    draw("offset", (0, 0), (0, 0), (0, 0), (2, 1), (0, 1), (3, 2))
    draw("page_rows", 0, 0, 0, 0, 40, 55)
    draw("subtotals", "", "", "", "project", "" if shape == "months" else "contract")
    chance("grand_total", 0.5)
    chance("total_words", 0.7)
    chance("footnotes", 0.3)
    return Layout(**chosen)


def _random_columns(rng, chosen, payments, complete):
    payment = {"paid_date", "paid_amount"}
    required = {"contract", "due_date", "amount"}
    keys = [k for k in FIELDS if k not in payment]
    keys = [k for k in keys if k in required or complete or rng.random() < 0.85]
    if "monthly_income" in keys and rng.random() < 0.2:
        keys[keys.index("monthly_income")] = "annual_income"
    keys += PAYMENTS[payments]
    decoys = CONTRACT_DECOYS + INSTALMENT_DECOYS + PAYMENT_DECOYS * 2 * (payments == "paid")
    if chosen["shape"] == "months":
        keys += ["due_day"] * (rng.random() < 0.6)
    for key in dict.fromkeys(rng.sample(decoys, rng.choice([0, 1, 2, 3, 5, 7]))):
        keys.insert(rng.randint(3, len(keys)), key)
    if rng.random() < 0.35:
        rng.shuffle(keys)
    if chosen["shape"] == "months":
        keys = [key for key in keys if key in OF_CONTRACT]
    if chosen["two_row_header"]:
        groups = [GROUP_OF.get(key, key) for key in keys]
        keys.sort(key=lambda key: groups.index(GROUP_OF.get(key, key)))
    return tuple(keys)
