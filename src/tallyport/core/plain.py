"""Drafts, evidence and problems as JSON values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tallyport.core.geometry import Box
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import FieldSpec, Schema

Json = dict[str, Any]


def dump_place(evidence: Evidence) -> Json:
    keys = {
        "file": evidence.file,
        "page": evidence.page,
        "box": [float(edge) for edge in evidence.box.rounded()] if evidence.box else None,
        "sheet": evidence.sheet,
        "row": evidence.row,
        "column": evidence.column,
        "text": evidence.text,
        "rule": evidence.rule,
        "person": evidence.person,
    }
    return {key: value for key, value in keys.items() if value is not None}


def load_place(data: Json) -> Evidence:
    keys: Json = {**data, "box": Box(*data["box"]) if "box" in data else None}
    return Evidence(**keys)


def dump_evidence(evidence: Mapping[str, Sequence[Evidence]]) -> Json:
    return {field: list(map(dump_place, places)) for field, places in evidence.items() if places}


def dump_problem(problem: Problem) -> Json:
    place = {"place": dump_place(problem.place)} if problem.place else {}
    return {
        "code": problem.code,
        "field": problem.field,
        "message": problem.message,
        "kind": problem.kind.value,
        **place,
    }


def load_problem(data: Json) -> Problem:
    place = load_place(data["place"]) if "place" in data else None
    return Problem(data["code"], data["field"], data["message"], Kind(data["kind"]), place)


def dump_draft(draft: Draft, schema: Schema) -> Json:
    return {
        "values": schema.dump(draft.values),
        "evidence": dump_evidence(draft.evidence),
        "proofs": {field: list(reasons) for field, reasons in draft.proofs.items()},
        "doubts": list(map(dump_problem, draft.doubts)),
        "candidates": [
            {
                "field": candidate.field,
                "value": candidate.value,
                "role": candidate.role,
                "chosen": candidate.chosen,
                "evidence": dump_place(candidate.evidence),
            }
            for candidate in draft.candidates
        ],
        "traits": sorted(draft.traits),
    }


def load_values(data: Json, schema: Schema) -> Json:
    """Typed values from stored ones. Not checked again: the pack's fields may have changed."""
    return _load_row(data, schema.fields)


def _load_row(data: Json, fields: Mapping[str, FieldSpec]) -> Json:
    return {
        name: [_load_item(item, spec) for item in data.get(name) or []]
        if spec.is_list
        else _load_item(data.get(name), spec)
        for name, spec in fields.items()
    }


def _load_item(item: Any, spec: FieldSpec) -> Any:
    if item is None:
        return None
    if spec.type == "rows":
        return _load_row(item, spec.fields)
    if spec.type in ("decimal", "money"):
        return Decimal(item)
    return date.fromisoformat(item) if spec.type == "date" else item


def load_draft(data: Json, schema: Schema) -> Draft:
    return Draft(
        values=load_values(data["values"], schema),
        evidence={field: list(map(load_place, found)) for field, found in data["evidence"].items()},
        proofs=data["proofs"],
        doubts=list(map(load_problem, data["doubts"])),
        candidates=[
            Candidate(**{**candidate, "evidence": load_place(candidate["evidence"])})
            for candidate in data["candidates"]
        ],
        traits=set(data["traits"]),
    )
