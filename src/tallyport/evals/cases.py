"""A labelled document or dataset, and the records that it should give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from tallyport.core.draft import Values
from tallyport.core.printable import is_empty
from tallyport.core.schema import FieldSpec, Schema

UNSURE = "unsure"
_BOOLEANS = {"true": True, "false": False}


@dataclass(frozen=True, slots=True)
class AnyYear:
    """A date whose year is not printed."""

    month: int
    day: int

    def __str__(self) -> str:
        return f"--{self.month:02}-{self.day:02}"


@dataclass(frozen=True, slots=True)
class Truth:
    values: Values
    """Only the fields that are labelled. An empty one must be read as empty."""
    unsure: frozenset[str] = frozenset()
    """These help to recognise the record, and are not scored."""


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    """Its first file's path within the folder."""
    files: tuple[Path, ...]
    partner: str
    records: list[Truth]
    country: str | None = None
    as_of: date | None = None
    sent_on: date | None = None
    layout: Path | None = None
    must_review: bool = False
    no_model: bool = False
    """Its partner's policy is never."""

    def could_pass(self, schema: Schema) -> bool:
        """Whether a faultless reader would publish it with nobody asked."""
        lacking = (
            schema.fields[name].required and is_empty(value)
            for truth in self.records
            for name, value in truth.values.items()
        )
        return bool(self.records) and not self.must_review and not any(lacking)


def truth_from(labelled: Any, schema: Schema, *, ignored: set[str]) -> Truth:
    """Keys that are no fields are added to `ignored`. Raises ValueError."""
    if not isinstance(labelled, dict):
        raise ValueError("a record must be an object of fields and values")
    unsure = labelled.get(UNSURE) or []
    if not (isinstance(unsure, list) and all(isinstance(name, str) for name in unsure)):
        raise ValueError(f'"{UNSURE}" must be a list of field names')
    values = {name: value for name, value in labelled.items() if name != UNSURE}
    return Truth(_row(values, schema.fields, ignored=ignored), frozenset(unsure))


def _row(labelled: Values, fields: Mapping[str, FieldSpec], *, ignored: set[str]) -> Values:
    ignored.update(labelled.keys() - fields.keys())
    row: Values = {}
    for name, spec in fields.items():
        if name not in labelled:
            continue
        value = labelled[name]
        if not spec.is_list:
            row[name] = _item(name, value, spec, ignored=ignored)
        elif is_empty(value) or isinstance(value, list):
            items = (item for item in value or [] if not is_empty(item) and item != {})
            row[name] = [_item(name, item, spec, ignored=ignored) for item in items]
        else:
            raise ValueError(f"{name} must be a list")
    return row


def _item(name: str, value: Any, spec: FieldSpec, *, ignored: set[str]) -> Any:
    if is_empty(value):
        return None
    if spec.type == "rows":
        cells = value if isinstance(value, dict) else {next(iter(spec.fields)): value}
        row = _row(cells, spec.fields, ignored=ignored)
        return {key: cell for key, cell in row.items() if cell is not None}
    try:
        if isinstance(value, list | dict):
            raise ValueError(value)
        return _scalar(str(value), spec)
    except (ValueError, InvalidOperation, KeyError):
        example = {"date": ", such as 2030-03-31", "choice": f" ({', '.join(spec.choices)})"}
        wanted = f"{spec.type}{example.get(spec.type, '')}"
        raise ValueError(f'"{value}" does not suit {name}, whose type is {wanted}') from None


def _scalar(text: str, spec: FieldSpec) -> Any:
    match spec.type:
        case "date" if text.startswith("--"):
            in_a_leap_year = date.fromisoformat(f"2000{text[1:]}")
            return AnyYear(in_a_leap_year.month, in_a_leap_year.day)
        case "date":
            return date.fromisoformat(text)
        case "integer":
            return int(text)
        case "decimal" | "money":
            if not (number := Decimal(text)).is_finite():
                raise ValueError(text)
            return number
        case "boolean":
            return _BOOLEANS[text.lower()]
        case "choice" if text not in spec.choices:
            raise ValueError(text)
    return text
