"""Invented tapes and lists of payments, with their true sums."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import xlsxwriter

AS_OF = date(2026, 9, 30)
TAPE_HEADER = [
    "Empreendimento",
    "Contrato",
    "Unidade",
    "Cliente",
    "Data da Venda",
    "Valor da Venda",
    "Renda Mensal",
    "Parcela",
    "Vencimento",
    "Valor da Parcela",
    "Data de Pagamento",
    "Valor Pago",
]
PAYMENT_HEADER = ["Reference", "Paid on", "Supplier", "Category", "Amount"]
PAYMENT_PACK = """name = "payments"
reads = "tables"

[fields]
reference = { type = "text" }
paid_on = { type = "date", required = true }
supplier = { type = "text", required = true }
category = { type = "text" }
amount = { type = "decimal", required = true }
"""
_AMOUNT, _PAID = 9, 11
_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnrstv" for vowel in "aio"]


@dataclass(frozen=True, slots=True)
class Tape:
    rows: list[list[Any]]

    @property
    def balance(self) -> Decimal:
        return sum((row[_AMOUNT] for row in self.rows if row[_PAID] is None), Decimal(0))

    @property
    def last_contract(self) -> str:
        return str(self.rows[-1][1])


def name(dice: Random, words: int = 2) -> str:
    return " ".join("".join(dice.choices(_SYLLABLES, k=3)).title() for _ in range(words))


def tape(dice: Random, rows: int) -> Tape:
    return Tape(list(islice(_instalments(dice), rows)))


def _instalments(dice: Random) -> Iterator[list[Any]]:
    """Amounts rise month by month, so few of them repeat."""
    projects = [f"Residencial {name(dice, 1)}" for _ in range(6)]
    for number in count(1):
        sold, months = AS_OF - timedelta(dice.randint(60, 1100)), dice.choice([24, 36, 48, 60])
        price, income = dice.randint(180, 900) * 1000, dice.randint(60, 400) * 100
        who = [dice.choice(projects), f"CT-{number:06}", f"A-{number}", name(dice, 3), sold]
        stops = dice.randint(1, months) if dice.random() < 0.1 else months
        weights = [1.003**month for month in range(months)]
        cents = [round(100 * price * weight / sum(weights)) for weight in weights]
        cents[-1] += 100 * price - sum(cents)
        for month in range(1, months + 1):
            due = sold + timedelta(round(30.4 * month))
            amount = Decimal(cents[month - 1]).scaleb(-2)
            paid = due + timedelta(dice.randint(-3, 9))
            payment = [paid, amount] if paid <= AS_OF and month <= stops else [None, None]
            yield [*who, Decimal(price), Decimal(income), month, due, amount, *payment]


def payments(dice: Random, rows: int) -> list[list[Any]]:
    suppliers = [f"{name(dice)} Ltd" for _ in range(max(5, rows // 50))]
    return [
        [
            f"P-{number:07}",
            AS_OF - timedelta(dice.randint(0, 364)),
            dice.choice(suppliers),
            dice.choice(["Rent", "Travel", "Repairs", "Software", "Catering"]),
            Decimal(dice.randint(100, 5_000_000)).scaleb(-2),
        ]
        for number in range(rows)
    ]


def write_workbook(path: Path, tape: Tape, *, dressed: bool = False) -> Path:
    """A `dressed` one has a cover sheet, merged titles, a total, and its strings inline."""
    options = {"default_date_format": "dd/mm/yyyy", "constant_memory": dressed}
    with xlsxwriter.Workbook(path, options) as book:
        if dressed:
            book.add_worksheet("Capa").write_column(0, 0, ["Carteira mensal", "Uso interno"])
        sheet, top = book.add_worksheet("Carteira"), 3 * dressed
        if dressed:
            sheet.merge_range(0, 0, 0, 5, "Relatório de contas a receber")
            sheet.merge_range(1, 0, 1, 5, f"Posição em {AS_OF:%d/%m/%Y}")
        for number, row in enumerate([TAPE_HEADER, *tape.rows], top):
            sheet.write_row(number, 0, row)
        if dressed:
            total = sum(row[_AMOUNT] for row in tape.rows)
            sheet.write_row(top + len(tape.rows) + 1, 0, ["Total", *[None] * (_AMOUNT - 1), total])
    return path


def write_delimited(
    path: Path, header: Sequence[str], rows: list[list[Any]], *, separator: str, mark: str
) -> Path:
    def written(value: object) -> object:
        if isinstance(value, Decimal):
            return f"{value:.2f}".replace(".", mark)
        return f"{value:%d/%m/%Y}" if isinstance(value, date) else value

    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows(map(written, r) for r in [header, *rows])
    return path
