"""Changes that are not saved yet. The page carries them, so trying one stores nothing."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal

from babel.numbers import is_currency
from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import BaseModel, TypeAdapter

from tallyport.app.actions.review_tables import Changes
from tallyport.app.actions.typed_rulings import checked_rulings
from tallyport.app.web.inputs import garbled
from tallyport.core.errors import UsageError
from tallyport.core.layouts import Cell, Rulings
from tallyport.core.printable import one_line
from tallyport.core.schema import Schema

Setting = Literal["header_row", "sheet", "date_order", "decimal_mark", "as_of", "currency"]


class Edit(BaseModel):
    kind: (
        Literal["column", "value", "cell", "skip", "keep", "exclude", "include", "waive"] | Setting
    )
    field: str = ""
    text: str = ""
    """A column's header, what a cell says, a problem's code, or a header row's sheet."""
    value: str = ""
    clears: str = ""
    """A field that it leaves without a column."""
    rows: list[tuple[str, int]] = []
    keys: list[str] = []
    reason: str = ""
    is_proposed: bool = False
    """By a model."""

    @property
    def moves_the_table(self) -> bool:
        return self.kind in ("header_row", "sheet")

    def replaces(self, earlier: Edit) -> bool:
        if self.moves_the_table and earlier.kind in ("column", "value", "cell", "skip", "keep"):
            return True
        same = ("kind",) if self.moves_the_table else ("kind", "field", "text", "rows", "keys")
        is_same = all(getattr(self, name) == getattr(earlier, name) for name in same)
        return is_same and self.kind != "column"


_EDITS = TypeAdapter(list[Edit])


def dump_edits(edits: list[Edit]) -> str:
    return _EDITS.dump_json(edits, exclude_defaults=True).decode()


def load_edits(text: str) -> list[Edit]:
    try:
        return _EDITS.validate_json(text or "[]")
    except ValueError as error:
        raise garbled() from error


def with_edit(edits: list[Edit], form: QueryDict) -> list[Edit]:
    """After what one of the page's forms asks for."""
    if "undo" in form:
        return [edit for number, edit in enumerate(edits) if str(number) != form["undo"]]
    if "kind" not in form:
        return edits
    sent: dict[str, Any] = {name: form[name] for name in Edit.model_fields if name in form}
    try:
        lists = {name: json.loads(sent[name]) for name in ("rows", "keys") if name in sent}
        reason = one_line(sent.get("reason", "")).strip()
        edit = Edit.model_validate(sent | lists | {"reason": reason})
    except ValueError as error:
        raise garbled() from error
    kept = [earlier for earlier in edits if not edit.replaces(earlier)]
    is_cleared = edit.kind in Rulings.model_fields and not edit.value
    return kept if is_cleared else [*kept, edit]


def changes_of(edits: Sequence[Edit], schema: Schema, *, person: str) -> Changes:
    if any(edit.kind in ("exclude", "waive") and not edit.reason for edit in edits):
        raise UsageError(_("Give the reason."))
    exclude: dict[str, str] = {}
    include: list[str] = []
    for edit in edits:
        if edit.kind == "exclude":
            exclude |= dict.fromkeys(edit.keys, edit.reason)
            include = [key for key in include if key not in edit.keys]
        elif edit.kind == "include":
            exclude = {key: why for key, why in exclude.items() if key not in edit.keys}
            include += edit.keys
    rulings = (_rulings_of(edit, schema, person) for edit in edits)
    return Changes(reduce(Rulings.then, rulings, Rulings()), exclude, tuple(include))


def waivers_of(edits: Sequence[Edit]) -> dict[str, str]:
    return {edit.text: edit.reason for edit in edits if edit.kind == "waive"}


def _rulings_of(edit: Edit, schema: Schema, person: str) -> Rulings:
    cleared = {edit.clears: ""} if edit.clears else {}
    match edit.kind:
        case "column":
            return Rulings(columns=cleared | ({edit.field: edit.text} if edit.field else {}))
        case "value" | "cell":
            typed = Rulings(
                values={edit.field: {edit.text: edit.value}} if edit.kind == "value" else {},
                cells=[
                    Cell(sheet=sheet, row=row, field=edit.field, value=edit.value)
                    for sheet, row in edit.rows
                ],
            )
            return checked_rulings(typed, schema, person=person)
        case "skip":
            return Rulings(skipped_rows=[Cell(sheet=sheet, row=row) for sheet, row in edit.rows])
        case "keep":
            return Rulings(kept_rows=[Cell(sheet=sheet, row=row) for sheet, row in edit.rows])
        case "exclude" | "include" | "waive":
            return Rulings()
        case "currency":
            if not is_currency(code := edit.value.strip().upper()):
                raise UsageError(_("Give the currency's three letters, such as BRL or USD."))
            return Rulings(currency=code)
    on_sheet = {"sheet": edit.text} if edit.text else {}
    try:
        return Rulings.model_validate({edit.kind: edit.value, "columns": cleared, **on_sheet})
    except ValueError as error:
        raise UsageError(_("“%(value)s” cannot be used there.") % {"value": edit.value}) from error
