"""Cells that hold several values."""

from __future__ import annotations

import re

import numpy as np

from tallyport.core.schema import FieldSpec
from tallyport.tables.table import Column


def split_items(text: str, spec: FieldSpec) -> list[str]:
    # A comma with no space after it may be part of a number.
    comma = ", " if spec.type in ("integer", "decimal", "money") else ","
    marks = r"[;|\n]" if re.search(r"[;|\n]", text) else comma
    return [item for part in re.split(marks, text) if (item := part.strip())]


def single_values(column: Column, spec: FieldSpec) -> Column:
    """For a field of many values, the items of its distinct cells, as a column of their own."""
    if not spec.many:
        return column
    items = [i for code in column.distinct for i in split_items(column.texts[code], spec)]
    return Column(column.name, column.texts.add(items or [""]).astype(np.int32), 0, column.texts)
