"""Values as a person types them. Anything that could be read two ways is refused."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from tallyport.core.errors import UsageError
from tallyport.core.printable import printable, show_value
from tallyport.core.schema import FieldSpec

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def parse_field(name: str, text: str, *, fields: Mapping[str, FieldSpec]) -> Any:
    """The typed value of one field. Lists and rows take JSON, and empty text clears."""
    spec = _spec(name, fields)
    if not spec.is_list:
        return _scalar(text, spec, where=name)
    if not text.strip():
        return []
    try:
        # Numbers stay text, so that they face the same rules as a number typed alone.
        items = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError):
        items = None
    return _list(items, spec, where=name)


def plain_cell(name: str, text: str, *, fields: Mapping[str, FieldSpec]) -> str:
    """A value for a table's cell, checked and in its plain form. Empty text clears."""
    spec = _spec(name, fields)
    value = text.strip() if spec.many else _scalar(text, spec, where=name)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value in (None, "") else show_value(value)


def parse_date(text: str, *, where: str) -> date:
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise UsageError(f'{where}: "{text}" is not a date. Write it as YYYY-MM-DD.')


def _spec(name: str, fields: Mapping[str, FieldSpec], *, within: str = "") -> FieldSpec:
    if name in fields:
        return fields[name]
    close = get_close_matches(name, list(fields), n=1)
    hint = f'Did you mean "{close[0]}"?' if close else f"The fields are: {', '.join(fields)}."
    raise UsageError(f'There is no field "{name}"{within}. {hint}')


def _list(items: Any, spec: FieldSpec, *, where: str) -> list[Any]:
    if not isinstance(items, list):
        example = [dict.fromkeys(spec.fields, "...")] if spec.type == "rows" else ["...", "..."]
        raise UsageError(f"{where} takes a JSON list, such as {json.dumps(example)}.")
    parse = _row if spec.type == "rows" else _scalar
    values = [parse(item, spec, where=f"{where}, item {n}") for n, item in enumerate(items, 1)]
    if None in values:
        raise UsageError(f"{where}: item {values.index(None) + 1} is empty. Leave it out.")
    return values


def _row(item: Any, spec: FieldSpec, *, where: str) -> dict[str, Any]:
    if not isinstance(item, dict):
        raise UsageError(f"{where} must be a JSON object with the keys {', '.join(spec.fields)}.")
    for name in item:
        _spec(name, spec.fields, within=f" in {where}")
    row: dict[str, Any] = {}
    for name, column in spec.fields.items():
        if column.is_list:
            row[name] = _list(item.get(name, []), column, where=f"{where}, {name}")
        else:
            row[name] = _scalar(item.get(name), column, where=f"{where}, {name}")
        if column.required and row[name] is None:
            raise UsageError(f'{where} needs "{name}".')
    return row


def _scalar(item: Any, spec: FieldSpec, *, where: str) -> Any:
    if isinstance(item, list | dict):
        raise UsageError(f"{where} takes a single value.")
    text = "" if item is None else str(item).strip()
    if not text:
        return None
    if printable(text) != text:
        raise UsageError(f"{where}: the value holds control characters. Type it again.")
    match spec.type:
        case "integer":
            if not re.fullmatch(r"-?[0-9]{1,18}", text):
                raise UsageError(f'{where}: "{text}" is not a whole number. Write digits only.')
            return int(text)
        case "decimal" | "money":
            return _decimal(text, where=where)
        case "date":
            return parse_date(text, where=where)
        case "boolean":
            return _one_of(_BOOLEANS, text, where=where)
        case "choice":
            return _one_of({choice: choice for choice in spec.choices}, text, where=where)
    return text


def _decimal(text: str, *, where: str) -> Decimal:
    if not re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]{1,12})?", text):
        raise UsageError(
            f'{where}: "{text}" is not a plain number. Write digits with a point for decimals, '
            "and no currency or thousands separator: 34800 or 34800.50."
        )
    if re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", text):
        raise UsageError(
            f'{where}: "{text}" can be read two ways. '
            f"Write {text.replace('.', '')} for thousands, or {text}0 for decimals."
        )
    return Decimal(text)


def _one_of(options: Mapping[str, Any], text: str, *, where: str) -> Any:
    for word, value in options.items():
        if word.casefold() == text.casefold():
            return value
    raise UsageError(f'{where}: "{text}" is not one of {", ".join(options)}.')
