"""All that the page shows of one spreadsheet, with the unsaved changes laid over it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tallyport.app.reports.table_trial import Trial, name_of
from tallyport.app.reports.tables import edition_of, table_state
from tallyport.app.stages.tables.assess import AWAITING_APPROVAL
from tallyport.app.stages.tables.editions import files_in
from tallyport.app.store.frames import book_of
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.store.rulings import is_rejected
from tallyport.app.web.tables import wording
from tallyport.app.web.tables.causes import causes_of, has_months_across
from tallyport.app.web.tables.edits import Edit, dump_edits, waivers_of
from tallyport.app.web.tables.grid import (
    MOST_COLUMNS,
    PAGE_ROWS,
    grid_page,
    header_row,
    page_start,
)
from tallyport.app.web.tables.printed import crops_of
from tallyport.app.web.tables.proposal import notes_on_advice
from tallyport.app.wording.values import is_figure, shown_value
from tallyport.core.schema import Schema
from tallyport.core.states import FileState, VersionState
from tallyport.tables.book import unpack
from tallyport.tables.draft import TableDraft
from tallyport.tables.exclusions import without_excluded
from tallyport.tables.findings import AT

_MOST_WORDS, _SAMPLES = 60, 3
Context = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Place:
    """Where on the page the person is."""

    tab: str = "sheet"
    sheet: int | None = None
    row: int = 1

    @classmethod
    def parse(cls, text: str) -> Place:
        found = re.fullmatch(r"(sheet|columns|rows):([0-9]{1,4})?:([0-9]{1,9})", text)
        return cls(found[1], int(found[2]) if found[2] else None, int(found[3])) if found else cls()


def workspace(file: File, trial: Trial, edits: list[Edit], place: Place) -> Context:
    schema, book, draft = pack_of(file).schema, book_of(file), trial.draft
    main_sheet, header = header_row(draft) if draft else (0, None)
    position = main_sheet if place.sheet is None else min(place.sheet, len(book.sheets) - 1)
    causes = causes_of(trial, schema, waivers_of(edits))
    state, tab = table_state(file), place.tab if draft else "sheet"
    has_changes = any(edit.kind != "waive" for edit in edits)
    blockers = sum(cause.blocks for cause in causes)
    context: Context = {
        "file": file,
        "state": state,
        "schema": schema,
        "trial": trial,
        "summary": draft.summary if draft else None,
        "tab": tab,
        "place": f"{tab}:{position}:{place.row}",
        "position": position,
        "sheets": book.sheets,
        "main_sheet": book.sheet_names[main_sheet],
        "header_row": header or trial.rulings.header_row,
        "date_orders": wording.date_orders(),
        "decimal_marks": wording.decimal_marks(),
        "pending": dump_edits(edits),
        "edits": [(wording.describe(edit, schema), edit.is_proposed) for edit in edits],
        "has_proposals": any(edit.is_proposed for edit in edits),
        **notes_on_advice(file, schema),
        "has_changes": has_changes,
        "saved_by": _saved_by(file),
        "open_causes": [cause for cause in causes if cause.is_open],
        "other_causes": [cause for cause in causes if not cause.is_open],
        "blockers": blockers,
        "awaits_approval": bool(draft) and (has_changes or state != FileState.PUBLISHED),
        "can_reject": file.table is not None and state != VersionState.REJECTED,
        "exclusions": [{**one, "text": name_of(one)} for one in trial.exclusions],
        "siblings": _siblings(file),
    }
    if draft:
        context["headers"] = [(h, wording.column_title(h)) for h in draft.summary.layout.columns]
        before = file.table.summary["mapping"] if file.table else {}
        context["lost"] = [n for n in before if before[n] and n not in draft.summary.fields]
    if draft and tab == "columns":
        return context | _columns(draft, schema)
    if draft and tab == "rows":
        return context | _typed_rows(draft, trial, schema, row=place.row)
    grid = grid_page(book, trial, schema, position=position, row=place.row)
    editable = draft.summary.layout.fields if draft and not has_months_across(draft.summary) else {}
    marked = (row.number for row in grid.rows if row.marks)
    first = next((row.number for row in grid.rows if row.is_record), 1)
    return context | {
        "grid": grid,
        "crops": crops_of(file, book, position, grid.rows),
        "cropped": place.row if place.row > 1 else next(marked, first),
        "pager": _pager(place.row, grid.height),
        "columns_left_out": max(0, grid.width - MOST_COLUMNS),
        "inputs": [wording.input_for(name, schema) for name in schema.mappable if name in editable],
    }


def _saved_by(file: File) -> str | None:
    """The sentence that names who saved changes that are yet to be approved."""
    edition = edition_of(file) if file.state == FileState.NEEDS_REVIEW else None
    problems = edition.problems if edition else []
    return next((p["message"] for p in problems if p["code"] == AWAITING_APPROVAL), None)


def _pager(row: int, count: int) -> Context:
    first = page_start(row, count)
    return {
        "first": first,
        "last": min(count, first + PAGE_ROWS - 1),
        "count": count,
        "previous": first - PAGE_ROWS if first > 1 else None,
        "next": first + PAGE_ROWS if first + PAGE_ROWS <= count else None,
    }


def _siblings(file: File) -> list[File]:
    others = files_in(file.table.dataset).exclude(pk=file.pk)[:20] if file.table else []
    return [other for other in others if not is_rejected(other)]


def _columns(draft: TableDraft, schema: Schema) -> Context:
    layout = draft.summary.layout
    fields = {header: name for name, header in layout.fields.items()}

    def read_as(header: str) -> list[str]:
        name = fields.get(header, "")
        if name in layout.values and name in schema.mappable:
            choices = dict(wording.options_of(schema.mappable[name]))
            words = draft.summary.samples.get(header, [])
            return [choices.get(layout.values[name].get(word, ""), "–") for word in words]
        if name not in schema.fields or name not in draft.rows:
            return []
        values = draft.rows[name].drop_nulls().head(2000).unique(maintain_order=True)
        return [shown_value(v, schema.fields[name]) for v in values.head(_SAMPLES).to_list()]

    columns = [
        {
            "header": header,
            "title": wording.column_title(header),
            "samples": draft.summary.samples.get(header, []),
            "field": fields.get(header, ""),
            "read_as": read_as(header),
        }
        for header in layout.columns
    ]
    words = [
        {"input": wording.input_for(name, schema), "pairs": sorted(pairs.items())[:_MOST_WORDS]}
        for name, pairs in layout.values.items()
        if pairs and name in schema.mappable
    ]
    absent = [name for name in schema.fields if name not in draft.summary.fields]
    return {"columns": columns, "words": words, "absent": absent}


def _typed_rows(draft: TableDraft, trial: Trial, schema: Schema, *, row: int) -> Context:
    rows = without_excluded(draft.rows, [exclusion["key"] for exclusion in trial.exclusions])
    specs = {name: spec for name, spec in schema.fields.items() if name in draft.summary.fields}
    pager = _pager(row, len(rows))
    numeric = {n for n, spec in specs.items() if is_figure(spec)}
    typed = [
        {
            "at": unpack(one[AT])[:2],
            "cells": [(shown_value(one.get(n), s), n in numeric) for n, s in specs.items()],
        }
        for one in rows.slice(pager["first"] - 1, PAGE_ROWS).iter_rows(named=True)
    ]
    return {"typed": typed, "fields": [(name, name in numeric) for name in specs], "pager": pager}
