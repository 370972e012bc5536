"""Doubts that name their cell."""

from __future__ import annotations

from tallyport.core.draft import Draft
from tallyport.core.problems import Problem
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.tables.findings import where


def doubt_at(cell: Cell, code: str, field: str | None, sentence: str) -> Problem:
    message = f"{where(cell.sheet, cell.row)}: {sentence}" if cell.row else ""
    return Problem(
        code, field, message or sentence[:1].upper() + sentence[1:], place=cell.evidence()
    )


def hold(draft: Draft, cell: Cell, code: str, field: str | None, sentence: str) -> None:
    """One of each code per field is enough to act on."""
    if not any((known.code, known.field) == (code, field) for known in draft.doubts):
        draft.doubts.append(doubt_at(cell, code, field, sentence))
