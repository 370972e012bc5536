"""What a person entered in a record's form, as typed values."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tallyport.app.web.documents.picking import whole_amount
from tallyport.app.web.inputs import garbled
from tallyport.app.wording.labels import label
from tallyport.core.draft import Values
from tallyport.core.errors import UsageError
from tallyport.core.schema import FieldSpec, Schema
from tallyport.core.typed_input import parse_field


@dataclass(slots=True)
class Entries:
    changes: Values = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    """For each field that cannot be taken as it was typed, what to do."""


def read_entries(text: str, schema: Schema) -> Entries:
    """`text` is a JSON object of the changed fields, with every single value as text."""
    try:
        sent = json.loads(text or "{}")
    except (ValueError, RecursionError):
        raise garbled() from None
    if not isinstance(sent, dict) or sent.keys() - schema.fields.keys():
        raise garbled()
    entries = Entries()
    for name, entered in sent.items():
        try:
            entries.changes[name] = _field(entered, name, schema.fields[name])
        except UsageError as error:
            entries.errors[name] = str(error)
    return entries


def typed(text: Any, name: str, spec: FieldSpec) -> Any:
    """One value. Money may be written as it is printed."""
    if not isinstance(text, str):
        raise garbled()
    plain = text.strip()
    if spec.type == "money" and not re.fullmatch(r"-?[0-9]*(\.[0-9]{1,2})?", plain):
        plain = whole_amount(plain) or plain
    try:
        return parse_field(name, plain, fields={name: spec.model_copy(update={"many": False})})
    except UsageError:
        raise UsageError(_complaint(spec) % {"text": text.strip()[:40]}) from None


def _field(entered: Any, name: str, spec: FieldSpec) -> Any:
    if not spec.is_list:
        return typed(entered, name, spec)
    if isinstance(entered, str) and spec.many:
        entered = entered.split(";")
    if not isinstance(entered, list):
        raise garbled()
    if spec.type == "rows":
        items = [_row(item, number, spec) for number, item in enumerate(entered, 1)]
    else:
        items = [typed(item, name, spec) for item in entered]
    return [item for item in items if item is not None]


def _row(entered: Any, number: int, spec: FieldSpec) -> Values | None:
    """None for a row that was left blank."""
    if not isinstance(entered, dict):
        raise garbled()
    row = {}
    for name, column in spec.fields.items():
        blank: Any = [] if column.type == "rows" else ""
        cell = entered.get(name, blank)
        row[name] = _field(_nested(cell) if column.type == "rows" else cell, name, column)
    if all(value is None or value is False or value == [] for value in row.values()):
        return None
    for name, column in spec.fields.items():
        if column.required and row[name] is None:
            facts = {"number": number, "column": label(name)}
            raise UsageError(_("Row %(number)s needs a value under “%(column)s”.") % facts)
    return row


def _nested(cell: Any) -> Any:
    """Rows within a row are edited as JSON text."""
    try:
        return json.loads(cell or "[]") if isinstance(cell, str) else cell
    except (ValueError, RecursionError):
        raise garbled() from None


def _complaint(spec: FieldSpec) -> str:
    if spec.type in ("money", "decimal"):
        return _("“%(text)s” is not a clear amount. Write it like 34800 or 34800.50.")
    if spec.type == "integer":
        return _("“%(text)s” is not a whole number.")
    if spec.type == "date":
        return _("“%(text)s” is not a whole date.")
    return _("“%(text)s” cannot be used here.")
