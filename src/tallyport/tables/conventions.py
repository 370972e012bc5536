"""The formats of a table's mapped columns, and the doubts where nothing settles them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tallyport.core.layouts import Mark, Order, Rulings, TableLayout
from tallyport.core.problems import Kind, Problem
from tallyport.tables.formats import (
    Choice,
    choose,
    customs_of,
    looks_swapped,
    marks_shown,
    orders_shown,
    sizes_of,
    stamps_of,
    stray_thousands,
)
from tallyport.tables.items import single_values
from tallyport.tables.position import orders_in_titles
from tallyport.tables.rules import TableRules
from tallyport.tables.table import Column, Table
from tallyport.tables.texts import Kind as CellKind
from tallyport.tables.vocabulary import Vocabulary

_ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}


@dataclass(slots=True)
class Conventions:
    marks: dict[str, Mark] = field(default_factory=dict)
    orders: dict[str, Order] = field(default_factory=dict)
    scales: dict[str, int] = field(default_factory=dict)
    """The power of ten that a column of cents or thousands is multiplied by."""
    lasting: set[str] = field(default_factory=set)
    """The fields whose format says something about the partner's next file."""
    problems: list[Problem] = field(default_factory=list)


def settle_conventions(
    table: Table,
    columns: Mapping[str, Column],
    rules: TableRules,
    *,
    layout: TableLayout | None,
    rulings: Rulings,
    country: str | None,
) -> Conventions:
    found, schema = Conventions(), rules.schema
    columns = {name: single_values(c, schema.mappable[name]) for name, c in columns.items()}
    usual_mark, usual_order = customs_of(country)
    typed = {name: schema.mappable[name].type for name in columns}
    numbers = {n: c for n, c in columns.items() if typed[n] in ("money", "decimal")}
    dates = {n: c for n, c in columns.items() if typed[n] == "date"}
    money = {name for name in numbers if typed[name] == "money"}
    _settle_marks(found, table, numbers, money, layout, rulings.decimal_mark, usual_mark)
    _settle_scales(found, table, numbers, layout, rules.vocabulary)
    _settle_orders(found, table, dates, layout, rulings.date_order, usual_order)
    return found


def _settle_marks(
    found: Conventions,
    table: Table,
    columns: Mapping[str, Column],
    money: set[str],
    layout: TableLayout | None,
    told: Mark | None,
    usual: Mark,
) -> None:
    shown = {name: marks_shown(column.texts, column.distinct) for name, column in columns.items()}
    near = {mark for one in shown.values() for mark in one.formats}
    far = {
        mark
        for column in table.own_columns
        if _mostly(column, CellKind.NUMBER)
        for mark in marks_shown(column.texts, column.distinct).formats
    }
    before = layout.marks if layout else {}
    for name, one in shown.items():
        history = [before[name]] if name in before else list(before.values())
        choice = choose(one, grounds=[near, far, history], guess=usual)
        if name in money and one.formats and one.ambiguous and not choice.unsettled:
            choice = Choice(choice.format, stray_thousands(columns[name], choice.format))
        found.marks[name] = told if told and choice.unsettled else choice.format
        if one.formats or one.ambiguous:
            found.lasting.add(name)
        if choice.unsettled and not told:
            taken = "decimals" if choice.format in choice.unsettled else "thousands"
            message = (
                f'Column "{columns[name].name}": nothing in the file or in earlier ones settles '
                f'whether "{choice.unsettled}" has decimals or thousands. It was read as {taken}. '
                "Confirm that, or give the decimal mark."
            )
            found.problems.append(Problem("ambiguous_decimal_mark", name, message))


def _settle_scales(
    found: Conventions,
    table: Table,
    columns: Mapping[str, Column],
    layout: TableLayout | None,
    vocabulary: Vocabulary,
) -> None:
    for name, column in columns.items():
        power = vocabulary.scale_in(re.sub(r"[£$€'’] ?000s?\b", " 000s ", column.label))
        has_cents = (sizes_of(column.texts, column.distinct, found.marks[name]) % 1 > 0).any()
        if not power or (power < 0 and has_cents):
            continue
        found.scales[name] = power
        if not layout or layout.fields.get(name) != column.name:
            done = f"{'divided' if power < 0 else 'multiplied'} by {10 ** abs(power):,}"
            message = f'Column "{column.name}": as its header says, it was {done}. Confirm that.'
            found.problems.append(Problem("scaled_amounts", name, message))
    title = next(filter(vocabulary.scale_in, [*table.titles, *table.notes]), None)
    if title and columns and not found.scales:
        message = (
            f'The file says "{title[:80]}", but its amounts were taken as written. '
            "Ask for them in whole units, or waive this if they are."
        )
        found.problems.append(Problem("scale_in_title", None, message, Kind.CONFLICT))


def _settle_orders(
    found: Conventions,
    table: Table,
    columns: Mapping[str, Column],
    layout: TableLayout | None,
    told: Order | None,
    usual: Order,
) -> None:
    stamps = {name: stamps_of(column, bare=True) for name, column in columns.items()}
    shown = {name: orders_shown(column, stamps[name]) for name, column in columns.items()}
    near = {order for one in shown.values() for order in one.formats}
    far = orders_in_titles(table) | {
        order
        for column in table.own_columns
        if not near and _mostly(column, CellKind.DATE)
        for order in orders_shown(column, stamps_of(column, bare=False)).formats
    }
    before = layout.orders if layout else {}
    for name, one in shown.items():
        history = [before[name]] if name in before else list(before.values())
        choice = choose(one, grounds=[near, far, history], guess=usual)
        found.orders[name] = (
            told if told and (choice.unsettled or not one.formats) else choice.format
        )
        if one.formats or one.ambiguous:
            found.lasting.add(name)
        start = f'Column "{columns[name].name}": '
        if choice.unsettled and not told:
            cause = (
                "some dates are written day first and others month first, so nothing settles"
                if len(one.formats) > 1
                else "nothing in the file or in earlier ones settles"
            )
            message = (
                f'{start}{cause} how to read "{choice.unsettled}". It was read '
                f"{_ORDER_NAMES[choice.format]}. Confirm that, or give the date order."
            )
            found.problems.append(Problem("ambiguous_date_order", name, message))
        if looks_swapped(columns[name], stamps[name]):
            message = (
                f"{start}every date up to the 12th is stored as a date and every later one as "
                "text, so a spreadsheet has probably swapped days and months. Ask for the file as "
                "it was exported."
            )
            found.problems.append(Problem("swapped_days_and_months", name, message, Kind.CONFLICT))


def _mostly(column: Column, kind: CellKind) -> bool:
    return bool((column.texts.kinds[column.distinct] == kind).mean() >= 0.5)
