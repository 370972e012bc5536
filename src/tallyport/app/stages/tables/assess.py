"""A dataset as its files and people's decisions now make it, and what is wrong with it."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q

from tallyport.adapters.readers.formats import PRINTED, TABLE_FORMATS
from tallyport.app.stages.tables.editions import WAITING, counted_tables, previous_edition
from tallyport.app.store.frames import open_edition, part_of
from tallyport.app.store.lookups import pack_of, settings_of
from tallyport.app.store.models import Dataset, File, RulingKind, Table
from tallyport.app.store.rulings import dataset_rulings, exclusions_of, waivers_of
from tallyport.core.pack import Pack
from tallyport.core.plain import Json, dump_problem
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema
from tallyport.core.states import STOPPED, FileState, VersionState
from tallyport.tables.checks import find_faults
from tallyport.tables.dataset_problems import problems_of
from tallyport.tables.exclusions import Exclusion, without_excluded
from tallyport.tables.findings import Finding
from tallyport.tables.parts import Assembled, Part, assemble
from tallyport.tables.reissues import doubts_of_reissue
from tallyport.tables.resends import add_part, repeated_rows
from tallyport.tables.rules import rules_of

AWAITING_APPROVAL = "awaiting_approval"
_SPREADSHEET = r"\.(csv|tsv|xls[xmb]?|ods)$"


@dataclass(frozen=True, slots=True)
class Assessment:
    inputs: object
    """All that it was made from; it is out of date when `inputs_of` gives something else."""
    parts: list[Part]
    findings: list[Finding]
    problems: list[Problem]
    columns: Json
    """What an edition stores of it."""


def inputs_of(dataset: Dataset) -> object:
    dataset.refresh_from_db()
    dataset.partner.refresh_from_db()
    standing, waiting = counted_tables(dataset)
    return (
        [(table.pk, without) for table, without in standing],
        [table.pk for table in waiting],
        dataset_rulings(dataset).count(),
        dataset.partner.settings,
        previous_edition(dataset),
    )


def assess(dataset: Dataset) -> Assessment | None:
    """None when no file counts. It loads every row, so it never runs inside a transaction."""
    inputs = inputs_of(dataset)
    standing, waiting = counted_tables(dataset)
    tables = [table for table, _ in standing] + waiting
    if not tables:
        return None
    pack = pack_of(tables[-1].file)
    parts, problems = [part_of(table, without) for table, without in standing], []
    for table in waiting:
        parts, about_it = add_part(parts, part_of(table), pack.schema)
        problems += about_it
    exclusions = exclusions_of(dataset)
    keys = [exclusion["key"] for exclusion in exclusions]
    assembled, findings = check_rows(dataset, parts, keys, pack)
    problems = [
        *problems_of(parts, findings),
        *problems,
        *_missing_files(waiting, pack.schema),
        *_taken_down(dataset, tables),
        *_sent_before(tables[-1], parts[-1], pack.schema),
    ]
    open_, accepted = _after_waivers(dataset, problems, parts, pack.schema)
    by_id = {table.pk: table for table in tables}
    open_ += _awaiting_approval(dataset, [by_id[part.id].file_id for part in parts])
    content = [
        [(by_id[part.id].rows, part.without, sorted(part.summary.fields)) for part in parts],
        keys,
        str(dataset.as_of),
    ]
    columns = {
        "digest": hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest(),
        "currency": assembled.snapshot.currency or "",
        "rows": len(assembled.snapshot.rows),
        "problems": list(map(dump_problem, open_)),
        "warnings": [dump_problem(problem) for problem in problems if problem.kind is Kind.WARNING],
        "accepted": accepted,
        "exclusions": exclusions,
    }
    return Assessment(inputs, parts, findings, open_, columns)


def check_rows(
    dataset: Dataset, parts: list[Part], excluded: list[Exclusion], pack: Pack
) -> tuple[Assembled, list[Finding]]:
    assembled = assemble(parts, pack.schema, excluded)
    earlier = previous_edition(dataset)
    previous = open_edition(earlier)[1].snapshot if earlier else None
    settings = settings_of(dataset.partner, pack)
    findings = find_faults(
        assembled,
        rules_of(pack),
        previous=previous and replace(previous, rows=without_excluded(previous.rows, excluded)),
        settings=settings,
    )
    schema, standing = pack.schema, dataset.published or earlier
    if standing and schema.key and not schema.group and len(assembled.snapshot.rows):
        findings += doubts_of_reissue(
            open_edition(standing)[1].snapshot,
            assembled.snapshot,
            schema,
            settings=settings,
            is_scanned=any(part.summary.is_scanned for part in parts),
        )
    return assembled, findings


def waiver_for(problem: Problem, names: list[str]) -> Json:
    """It covers the same problem in the same words, whatever other files join the dataset."""
    message = problem.message
    for name in names:
        message = message.removeprefix(f"{name}: ")
    return {"code": problem.code, "field": problem.field, "message": message}


def _after_waivers(
    dataset: Dataset, problems: list[Problem], parts: list[Part], schema: Schema
) -> tuple[list[Problem], list[Json]]:
    waivers = waivers_of(dataset, sendings=[part.sending for part in parts], schema=schema)
    names = [part.name for part in parts]
    open_, accepted = [], []
    for problem in problems:
        wanted = waiver_for(problem, names)
        if waiver := next((one for one in waivers if one.content == wanted), None):
            accepted.append(
                dump_problem(problem) | {"person": waiver.person, "reason": waiver.reason}
            )
        elif problem.kind is not Kind.WARNING:
            open_.append(problem)
    return open_, accepted


def _awaiting_approval(dataset: Dataset, file_ids: list[int]) -> Iterator[Problem]:
    """Changes to how a file is read lapse with that file; exclusions outlive it."""
    kinds = [RulingKind.EXCLUDE, RulingKind.INCLUDE, RulingKind.APPROVE]
    counted = Q(kind__in=kinds) | Q(kind=RulingKind.READ, file__in=file_ids)
    last = dataset_rulings(dataset).filter(counted).last()
    if last and last.kind != RulingKind.APPROVE:
        yield Problem(
            AWAITING_APPROVAL, None, f"{last.person} made changes. Approve to publish them."
        )


def _taken_down(dataset: Dataset, tables: list[Table]) -> Iterator[Problem]:
    """What is left of a published dataset may be half of it, or out of date."""
    withdrawn = dataset.editions.filter(state=VersionState.WITHDRAWN).last()
    if dataset.published or withdrawn is None:
        return
    before = set(withdrawn.shares.values_list("table__file", flat=True))
    now = {table.file_id for table in tables}
    if not before <= now and max(now) <= max(before):
        message = (
            f"Edition {withdrawn.ref} was taken down when a file left it. Send that file again, "
            "or confirm that what remains is whole and current."
        )
        yield Problem("taken_down", None, message)


def _sent_before(table: Table, part: Part, schema: Schema) -> Iterator[Problem]:
    """With no key, a file is compared with the one before it and with its last namesake."""
    if schema.key:
        return
    earlier = File.objects.filter(
        id__lt=table.file_id,
        state__in=(*WAITING, FileState.PUBLISHED),
        table__dataset__partner=table.dataset.partner_id,
        table__dataset__pack=schema.name,
    ).order_by("id")
    if schema.dated:
        earlier = earlier.filter(table__dataset__as_of=table.dataset.as_of)
    for file in dict.fromkeys([earlier.filter(name=part.name).last(), earlier.last()]):
        if file and file.table:
            yield from repeated_rows(part_of(file.table), part, schema)


def _missing_files(waiting: list[Table], schema: Schema) -> Iterator[Problem]:
    """A file that was sent with these, and could not be placed, may be a part of the same rows."""
    if not (schema.key and waiting):
        return
    dataset = waiting[0].dataset
    resent = File.objects.filter(
        table__dataset__partner=dataset.partner_id,
        table__dataset__pack=dataset.pack,
        name=OuterRef("name"),
        id__gt=OuterRef("id"),
    )
    others = File.objects.filter(
        ~Exists(resent), delivery__in=[table.file.delivery_id for table in waiting]
    )
    others = others.exclude(pk__in=[table.file_id for table in waiting]).order_by("id")
    stopped = others.filter(state__in=STOPPED)
    lost = [file for file in stopped if _may_hold_rows(file)]
    if schema.dated and dataset.as_of:
        lost += others.filter(table__isnull=False, table__dataset__as_of=None, state__in=WAITING)
    lost += others.filter(
        state=FileState.NO_RECORDS, table=None, reading__format__in=TABLE_FORMATS
    ).filter(Q(name__iregex=_SPREADSHEET) | Q(reading__format=PRINTED))
    if lost:
        message = (
            f"{', '.join(file.name for file in lost[:5])} came with it but could not be read or "
            "dated, and may hold some of its rows. Send that again, or confirm that this is whole."
        )
        yield Problem("file_missing", None, message)


def _may_hold_rows(file: File) -> bool:
    """A covering letter does not; a workbook that is damaged beyond recognition may."""
    is_foreign = file.problem and file.problem["code"] == "unsupported"
    return not is_foreign or re.search(_SPREADSHEET, file.name, re.IGNORECASE) is not None
