"""Arranges a tape's rows into sheets of cells."""

from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from itertools import groupby
from random import Random

from tests.portfolios.decoys import CONTRACT_DECOYS
from tests.portfolios.portfolio import CONTRACT_FIELDS, by_contract, grouped, month_end
from tests.portfolios.voice import CHOICES

OF_CONTRACT = {*CONTRACT_FIELDS, *CONTRACT_DECOYS, "annual_income", "due_day"}
SUMMED = {"amount", "paid_amount", "balance"}


@dataclass
class Sheet:
    name: str
    rows: list = field(default_factory=list)
    bold: set = field(default_factory=set)
    merges: dict = field(default_factory=dict)  # (row, column) -> (rows, columns) spanned

    def add(self, cells, *, bold=False):
        if bold:
            self.bold.add(len(self.rows))
        self.rows.append(cells)


def arrange(rows, voice):
    layout = voice.layout
    rows = _ordered(rows, layout)
    if layout.project_in == "sheet":
        projects = grouped(rows, "project")
        sheets = [_Table(own[0]["project"], own, voice).sheet for own in projects]
        sheets.insert(voice.pick("summary place", [0, len(sheets)]), _summary(projects, voice))
    else:
        sheets = [_Table(voice.say("sheet"), rows, voice).sheet]
    if layout.shape == "two_sheets":
        sheets.insert(voice.pick("contracts place", [0, 1]), _contracts(rows, voice))
    if layout.legend:
        sheets.append(_legend(voice))
    return sheets


def _ordered(rows, layout):
    rows = list(rows)
    if layout.order == "shuffled":
        Random(layout.seed).shuffle(rows)
    elif layout.order == "reversed":
        rows.reverse()
    elif layout.order == "due_date":
        rows.sort(key=lambda row: str(row["due_date"]))
    in_blocks = layout.shape not in ("flat", "two_sheets") or layout.subtotals == "contract"
    if in_blocks or layout.order == "contract":
        rows = [row for own in by_contract(rows) for row in own]
    if layout.project_in == "banner" or layout.subtotals or layout.order == "contract":
        rows = [row for own in grouped(rows, "project") for row in own]
    return rows


def _key(row):
    return row.get("project"), row["contract"]


class _Table:
    """One sheet of instalments. A column is a key, or (key, month) when months are columns."""

    def __init__(self, name, rows, voice):
        self.sheet, self.voice, self.layout = Sheet(name), voice, voice.layout
        self.contracts = {_key(own[0]): own for own in by_contract(rows)}
        self.columns = self._columns(rows)
        self.lines = 0
        self._titles(rows[0])
        self._header()
        for _, own in groupby(rows, key=self._section):
            self._project(list(own))
        if self.layout.cut_rows:
            del self.sheet.rows[-self.layout.cut_rows :]
        if self.layout.grand_total:
            self._total(rows, voice.say("total"))
        if self.layout.footnotes:
            for note in [None, *voice.words["report"]["notes"]]:
                self.sheet.add([note])

    def _columns(self, rows):
        keys = self.layout.columns
        match self.layout.shape:
            case "contract_banners":
                return [key for key in keys if key not in OF_CONTRACT]
            case "two_sheets":
                return [k for k in keys if k not in OF_CONTRACT or k in ("project", "contract")]
            case "months":
                first, last = (f(row["due_date"] for row in rows) for f in (min, max))
                count = (last.year - first.year) * 12 + last.month - first.month + 1
                parts = ["amount", "paid_amount"] if self.layout.months_paid else ["amount"]
                months = [(part, month_end(first, n)) for n in range(count) for part in parts]
                return [key for key in keys if key in OF_CONTRACT] + months
        return list(keys)

    def _section(self, row):
        apart = self.layout.project_in == "banner" or self.layout.subtotals == "project"
        return row.get("project") if apart else None

    def _titles(self, row):
        voice, sheet = self.voice, self.sheet
        if self.layout.titles:
            sheet.add([voice.say("company")], bold=True)
            sheet.add([voice.say("months_title" if self.layout.shape == "months" else "title")])
            sheet.merges[1, 0] = (1, min(len(self.columns), 4))
            sheet.add([f"{voice.say('as_of')}: {voice.day(voice.as_of)}"])
            sheet.add([f"{voice.say('printed')}: {voice.day(voice.as_of + timedelta(5))} 08:42"])
        if self.layout.project_in == "title":
            sheet.add([f"{voice.label('project')}: {row['project']}"])
        if sheet.rows:
            sheet.add([])

    def _heading(self, column):
        if isinstance(column, str):
            return self.voice.header(column)
        month = self.voice.month(column[1])
        if not self.layout.months_paid:
            return (month,)
        return month, self.voice.choice_words("months_paid")[column[0] == "paid_amount"]

    def _header(self):
        headings = [self._heading(column) for column in self.columns]
        if all(len(heading) == 1 for heading in headings):
            self.sheet.add([heading[0] for heading in headings], bold=True)
            return
        top = []
        for (text, depth), run in groupby(headings, key=lambda h: (h[0], len(h))):
            width = len(list(run))
            self.sheet.merges[len(self.sheet.rows), len(top)] = (3 - depth, width)
            top += [text] + [None] * (width - 1)
        self.sheet.add(top, bold=True)
        self.sheet.add([h[1] if len(h) == 2 else None for h in headings], bold=True)

    def _project(self, rows):
        layout, voice = self.layout, self.voice
        if layout.project_in == "banner":
            self.sheet.add([f"{voice.label('project')}: {rows[0]['project']}"], bold=True)
        for _, run in groupby(rows, key=_key):
            own = list(run)
            if layout.shape == "contract_banners":
                self._banner(own)
            if layout.shape == "months":
                self._line(self._month_values(own))
            else:
                for row in own:
                    self._line(self._values(row, first=row is own[0]))
            if layout.subtotals == "contract":
                self._total(own, f"{voice.say('subtotal')} {own[0]['contract']}")
        if layout.subtotals == "project":
            self._total(rows, f"{voice.say('subtotal')} {rows[0].get('project', '')}".strip())

    def _values(self, row, *, first):
        blank = OF_CONTRACT if self.layout.shape == "first_row_only" and not first else ()
        contract = self.contracts[_key(row)]
        return [None if k in blank else self.voice.value(k, row, contract) for k in self.columns]

    def _month_values(self, rows):
        months = {month_end(row["due_date"]): row for row in rows}
        nothing = Decimal("0.00") if self.layout.no_money == "0" else self.layout.no_money
        return [
            self.voice.value(column, rows[0], rows)
            if isinstance(column, str)
            else months.get(column[1], {}).get(column[0]) or nothing
            for column in self.columns
        ]

    def _line(self, values):
        size = self.layout.page_rows
        if size and self.lines and self.lines % size == 0:
            self.sheet.add([])
            self.sheet.add([f"{self.voice.say('page')} {self.lines // size + 1}"])
            self._header()
        self.lines += 1
        self.sheet.add([self.voice.cell(value) for value in values])

    def _banner(self, rows):
        voice = self.voice
        keys = [key for key in self.layout.columns if key in OF_CONTRACT]
        values = [(f"{voice.label(key)}:", voice.value(key, rows[0], rows)) for key in keys]
        pairs = [(label, voice.text(value)) for label, value in values if value is not None]
        if self.layout.banners == "pairs":
            cells = [part for pair in pairs for part in pair]
        else:
            cells = [" ".join(pair) for pair in pairs]
        if self.layout.banners == "one_cell":
            cells = [voice.pick("banner gap", [" | ", "    ", " - "]).join(cells)]
        self.sheet.add(cells, bold=True)

    def _total(self, rows, word):
        cells = [self.voice.cell(self._sum(column, rows)) for column in self.columns]
        if self.layout.total_words and None in cells:
            cells[cells.index(None)] = word
        self.sheet.add(cells, bold=True)

    def _sum(self, column, rows):
        if not isinstance(column, str):
            column, month = column
            rows = [row for row in rows if month_end(row["due_date"]) == month]
        if column not in SUMMED:
            return None
        values = (self.voice.value(column, row, ()) for row in rows)
        return sum((value for value in values if isinstance(value, Decimal)), Decimal("0.00"))


def _contracts(rows, voice):
    keys = [key for key in voice.layout.columns if key in OF_CONTRACT]
    sheet = Sheet(voice.say("contracts"))
    sheet.add([voice.label(key) for key in keys], bold=True)
    for own in sorted(by_contract(rows), key=lambda own: own[0]["contract"]):
        sheet.add([voice.cell(voice.value(key, own[0], own)) for key in keys])
    return sheet


def _summary(projects, voice):
    sheet = Sheet(voice.say("summary"))
    sheet.add([voice.label("project"), voice.say("contracts"), voice.label("amount")], bold=True)
    lines = [(own[0]["project"], own) for own in projects]
    for name, rows in [*lines, (voice.say("total"), [row for own in projects for row in own])]:
        amount = sum(row["amount"] for row in rows if isinstance(row["amount"], Decimal))
        sheet.add([name, len(by_contract(rows)), voice.cell(amount)])
    return sheet


def _legend(voice):
    sheet = Sheet(voice.say("legend"))
    sheet.add(list(voice.words["report"]["legend_headers"]), bold=True)
    for key in CHOICES:
        if key in voice.layout.columns:
            for code, word, _ in sorted(voice.legend(key)):
                sheet.add([" ".join(voice.header(key)), code, word])
    return sheet
