"""Checking what a person typed about a spreadsheet."""

from __future__ import annotations

from babel.numbers import is_currency

from tallyport.core.errors import UsageError
from tallyport.core.layouts import Rulings
from tallyport.core.schema import Schema
from tallyport.core.typed_input import plain_cell


def checked_rulings(typed: Rulings, schema: Schema, *, person: str) -> Rulings:
    """With each value in its plain form, and the person's name beside its field."""
    if typed.currency is not None and not is_currency(typed.currency):
        raise UsageError(f'"{typed.currency}" is not a currency. Give its ISO code, such as BRL.')
    fields = schema.mappable
    values = {
        name: {text: plain_cell(name, value, fields=fields) for text, value in words.items()}
        for name, words in typed.values.items()
    }
    cells = [
        cell.model_copy(update={"value": plain_cell(cell.field, cell.value, fields=fields)})
        for cell in typed.cells
    ]
    people = dict.fromkeys([*values, *(cell.field for cell in cells)], person)
    return typed.model_copy(update={"values": values, "cells": cells, "people": people})
