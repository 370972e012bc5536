"""A dataset's problems as a person is shown them: each with its file and its first row."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tallyport.core.plain import load_problem
from tallyport.core.problems import Kind, Problem
from tallyport.tables.findings import AT, PART, TEXT, Finding, cell_evidence, placed_problem
from tallyport.tables.parts import Part
from tallyport.tables.printed.evidence import with_its_spot


def problems_of(parts: Sequence[Part], findings: Sequence[Finding]) -> list[Problem]:
    """The files' own problems and the findings, with the worst kinds first."""
    problems = []
    for part in parts:
        for problem in map(load_problem, part.summary.problems):
            start = f"{part.name}: " if len(parts) > 1 else ""
            problems.append(replace(problem, message=start + problem.message))
    for found in findings:
        if found.rows is None:
            problems.append(Problem(found.code, found.field, found.sentence, found.kind))
            continue
        row = found.rows.row(0, named=True)
        part, field = parts[row[PART]], found.field or ""
        place = row.get(f"{AT}.{field}") or row[AT] + part.summary.positions.get(field, 0)
        if row.get(f"{PART}.{field}") is not None:
            part = parts[row[f"{PART}.{field}"]]
        text = row.get(TEXT + field) or row.get(field)
        at = cell_evidence(
            place,
            part.summary.sheets,
            text="" if text is None else str(text),
            file=part.name if len(parts) > 1 else None,
        )
        at = with_its_spot(at, row, field)
        problems.append(
            placed_problem(
                found.code, found.field, found.sentence, found.kind, at=at, count=len(found.rows)
            )
        )
    order = [Kind.MISSING, Kind.CONFLICT, Kind.DOUBT, Kind.WARNING]
    return sorted(problems, key=lambda problem: order.index(problem.kind))
