"""Drafts, evidence and problems as JSON values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tallyport.core.geometry import Box
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema

Json = dict[str, Any]


def dump_place(evidence: Evidence) -> Json:
    keys = {
        "file": evidence.file,
        "page": evidence.page,
        "box": [float(edge) for edge in evidence.box.rounded()] if evidence.box else None,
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
    """Typed values from stored ones, which may hold a field that the pack has since dropped."""
    return schema.load({field: value for field, value in data.items() if field in schema.fields})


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
