"""A spreadsheet as it would be with some changes, and what would be wrong. Nothing is stored."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tallyport.app.actions.review_tables import Changes
from tallyport.app.stages.tables.assess import check_rows, waiver_for
from tallyport.app.stages.tables.editions import counted_tables
from tallyport.app.stages.tables.normalize import read_draft
from tallyport.app.store.frames import load_frame, part_of
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Dataset, File
from tallyport.app.store.rulings import exclusions_of, reading_rulings, waivers_of
from tallyport.core.layouts import Rulings
from tallyport.core.plain import Json, load_problem
from tallyport.core.problems import Problem
from tallyport.core.schema import Schema
from tallyport.core.states import UNDECIDED
from tallyport.core.table_summary import TableSummary
from tallyport.tables.dataset_problems import problems_of
from tallyport.tables.draft import TableDraft
from tallyport.tables.exclusions import resolve_exclusion
from tallyport.tables.findings import Finding
from tallyport.tables.parts import Part
from tallyport.tables.resends import add_part

_ABOUT_OTHER_FILES = {"file_missing", "taken_down", "repeats_earlier_file"}


@dataclass(frozen=True, slots=True)
class Fault:
    problem: Problem
    finding: Finding | None = None
    """With the rows that have it, where the rows show it."""
    accepted: Json | None = None
    """Who settled or waived it before, and why."""


@dataclass(frozen=True, slots=True)
class Trial:
    rulings: Rulings
    """Those that stand, with the changes laid over them."""
    draft: TableDraft | None = None
    parts: list[Part] = field(default_factory=list)
    own: int | None = None
    """The file's position among the parts; None if later files have taken its place."""
    faults: list[Fault] = field(default_factory=list)
    exclusions: list[Json] = field(default_factory=list)


def try_changes(file: File, changes: Changes, *, read: TableDraft | None = None) -> Trial:
    """Raises UsageError for a change that makes no sense. `read` is the file with the changes."""
    rulings = reading_rulings(file).then(changes.reading)
    is_as_stored = changes.reading == Rulings()
    draft = read or (_stored_draft(file) if is_as_stored else read_draft(file, rulings))
    if draft is None:
        return Trial(rulings)
    pack = pack_of(file)
    dataset = _dataset_for(file, draft.summary, pack.schema)
    own = Part(file.name, file.sending, draft.summary, draft.rows)
    parts, between_files = _parts_with(own, file, dataset, pack.schema)
    exclusions = _exclusions(dataset, changes, parts, pack.schema)
    keys = [exclusion["key"] for exclusion in exclusions]
    _, findings = check_rows(dataset, parts, keys, pack)
    in_files = problems_of(parts, [])
    faults = [
        Fault(problem)
        for problem in dict.fromkeys([*in_files, *between_files, *_about_other_files(dataset)])
    ]
    for finding in findings:
        faults += [Fault(p, finding) for p in problems_of(parts, [finding]) if p not in in_files]
    position = next((at for at, part in enumerate(parts) if part.all_rows is draft.rows), None)
    faults = _with_waivers(faults, dataset, parts, pack.schema)
    return Trial(rulings, draft, parts, position, faults, exclusions)


def name_of(exclusion: Json) -> str:
    """By which it is taken back."""
    return "/".join(exclusion["key"].values())


def _stored_draft(file: File) -> TableDraft | None:
    if (table := file.table) is None:
        return None
    summary = TableSummary.model_validate(table.summary)
    return TableDraft(load_frame(table.rows), load_frame(table.skipped), summary)


def _dataset_for(file: File, summary: TableSummary, schema: Schema) -> Dataset:
    """An unsaved one where the rows would start a dataset."""
    if file.table and file.table.dataset.as_of == summary.as_of:
        return file.table.dataset
    facts = {"partner_id": file.delivery.partner_id, "pack": schema.name, "as_of": summary.as_of}
    is_shared = schema.key and (summary.as_of or not schema.dated)
    found = Dataset.objects.filter(**facts).first() if is_shared else None
    return found or Dataset(**facts)


def _parts_with(
    own: Part, file: File, dataset: Dataset, schema: Schema
) -> tuple[list[Part], list[Problem]]:
    standing, waiting = counted_tables(dataset) if dataset.pk else ([], [])
    parts = [
        replace(own, without=without) if table.file_id == file.pk else part_of(table, without)
        for table, without in standing
    ]
    joining = {table.file_id: part_of(table) for table in waiting if table.file_id != file.pk}
    if all(table.file_id != file.pk for table, _ in standing):
        joining[file.pk] = own
    problems: list[Problem] = []
    for file_id in sorted(joining):
        parts, about_it = add_part(parts, joining[file_id], schema)
        problems += about_it
    return parts, problems


def _exclusions(
    dataset: Dataset, changes: Changes, parts: list[Part], schema: Schema
) -> list[Json]:
    frames = [part.all_rows for part in parts]
    keys = {text: resolve_exclusion(text, frames, schema) for text in changes.exclude}
    standing = exclusions_of(dataset) if dataset.pk else []
    kept = [
        exclusion
        for exclusion in standing
        if exclusion["key"] not in keys.values() and name_of(exclusion) not in changes.include
    ]
    return kept + [{"key": keys[text], "reason": why} for text, why in changes.exclude.items()]


def _about_other_files(dataset: Dataset) -> list[Problem]:
    """These come from files outside the dataset, and are shown as they were last found."""
    latest = dataset.editions.filter(state__in=UNDECIDED).last() if dataset.pk else None
    problems = map(load_problem, latest.problems if latest else [])
    return [problem for problem in problems if problem.code in _ABOUT_OTHER_FILES]


def _with_waivers(
    faults: list[Fault], dataset: Dataset, parts: list[Part], schema: Schema
) -> list[Fault]:
    sendings = [part.sending for part in parts]
    waivers = waivers_of(dataset, sendings=sendings, schema=schema) if dataset.pk else []
    names = [part.name for part in parts]

    def accepted(problem: Problem) -> Json | None:
        wanted = waiver_for(problem, names)
        found = ({"person": w.person, "reason": w.reason} for w in waivers if w.content == wanted)
        return next(found, None)

    return [replace(fault, accepted=accepted(fault.problem)) for fault in faults]
