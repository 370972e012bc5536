"""A person's decisions on a spreadsheet. Changes are kept even where approval is refused."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tallyport.app.stages.progress import move_file
from tallyport.app.stages.tables.assess import AWAITING_APPROVAL, Assessment, waiver_for
from tallyport.app.stages.tables.editions import (
    WAITING,
    carry_on_without,
    files_in,
    retire_editions,
)
from tallyport.app.stages.tables.normalize import keep_draft, read_draft, store_draft
from tallyport.app.stages.tables.publish import publish_edition
from tallyport.app.stages.tables.validate import decide, with_assessment
from tallyport.app.store.frames import load_frame
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Dataset, File, RulingKind
from tallyport.app.store.rulings import add_ruling, exclusions_of, is_rejected, reading_rulings
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.layouts import Rulings
from tallyport.core.plain import Json
from tallyport.core.problems import Kind, Problem, RefusedError
from tallyport.core.states import FINISHED, UNDECIDED, Event, FileState, VersionState
from tallyport.tables.exclusions import Exclusion, resolve_exclusion

# Approval confirms what the person was shown. These change values or rows, so they must be seen.
_GUESSES = {
    *("unsure_column", "guessed_words", "ambiguous_date_order", "ambiguous_decimal_mark"),
    *("adds_to_earlier_file", "repeats_earlier_file", "file_missing", "taken_down"),
    *("replaces_a_part", "replaces_other_rows", "replaces_a_later_file", "column_in_some_files"),
    *("removed_from_scan", "list_ends_early"),
}
_FOR_THE_LAYOUT = {"columns", "values", "header_row", "decimal_mark", "date_order", "currency"}


@dataclass(frozen=True, slots=True)
class Changes:
    reading: Rulings = field(default_factory=Rulings)
    exclude: Mapping[str, str] = field(default_factory=dict)
    """A group's key, its parts joined by `/`, to the reason."""
    include: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.reading != Rulings() or self.exclude or self.include)


class StillHeldError(RefusedError):
    def __init__(self, file: File, problems: list[Problem], *, changed: bool) -> None:
        kept = " The changes were kept." if changed else ""
        lines = [f"  {problem.code}: {problem.message}" for problem in problems]
        head = f"{file.ref} was not approved.{kept} See: tallyport review show {file.ref}"
        super().__init__("not_approved", "\n".join([head, *lines]))
        self.problems = problems


def amend(file: File, changes: Changes, *, reason: str, work: Work) -> None:
    """Keep the changes and check again, but publish nothing."""
    work.access.require(Right.REVIEW, file.delivery.partner_id)
    dataset = _change(file, changes, reason=reason, work=work)
    with_assessment(dataset, lambda assessment: decide(dataset, assessment, work=work))


def approve(
    file: File, changes: Changes, *, waivers: Mapping[str, str], reason: str, work: Work
) -> None:
    work.access.require(Right.REVIEW, file.delivery.partner_id)
    if file.state == FileState.PUBLISHED and not (changes or waivers or file.replaced_by_id):
        return
    latest = file.table.dataset.editions.filter(state__in=UNDECIDED).last() if file.table else None
    shown = {problem["message"] for problem in latest.problems} if latest else set()
    codes = {problem["code"] for problem in latest.problems} if latest else set()
    # Changes may bring out a problem that the person foresees.
    if not (changes or is_rejected(file)) and (unknown := sorted(waivers.keys() - codes)):
        raise UsageError(f'{file.ref} has no problem "{unknown[0]}" to waive.')
    dataset = _change(file, changes, reason=reason, work=work)
    blocking: list[Problem] = []

    def accept(assessment: Assessment) -> None:
        blocking[:] = [p for p in assessment.problems if _blocks(p, waivers, shown)]
        if blocking:
            decide(dataset, assessment, work=work)
            return
        names = [part.name for part in assessment.parts]
        for problem in assessment.problems:
            if problem.code != AWAITING_APPROVAL:
                why = waivers.get(problem.code) or reason or "approved"
                add_ruling(
                    file, RulingKind.WAIVE, waiver_for(problem, names), reason=why, work=work
                )
        add_ruling(file, RulingKind.APPROVE, reason=reason, work=work)

    def publish(assessment: Assessment) -> None:
        edition = decide(dataset, assessment, work=work)
        blocking[:] = assessment.problems
        if edition.state == VersionState.VALIDATED:
            publish_edition(edition, work=work)

    with_assessment(dataset, accept)
    if not blocking:
        with_assessment(dataset, publish)
    if blocking:
        raise StillHeldError(file, blocking, changed=bool(changes))


def reject(file: File, *, reason: str, work: Work) -> None:
    """Its rows leave the dataset, which is checked again if other files remain."""
    work.access.require(Right.REVIEW, file.delivery.partner_id)
    with partner_transaction(file.delivery.partner_id):
        file.refresh_from_db()
        if file.table is None or is_rejected(file):
            return
        _require_open(file)
        add_ruling(file, RulingKind.REJECT, reason=reason, work=work)
        move_file(file, Event.FIND_NOTHING, work=work, reason=reason or "rejected")
        retire_editions(file.table.dataset, Event.REJECT, work=work, reason=reason)
        carry_on_without(file.table.dataset, file, work=work, reason=f"{file.ref} was rejected")


def _blocks(problem: Problem, waivers: Mapping[str, str], shown: set[str]) -> bool:
    if problem.kind is Kind.DOUBT:
        return problem.code in _GUESSES and not any(
            old.endswith(problem.message) or problem.message.endswith(old) for old in shown
        )
    return problem.kind is Kind.MISSING or problem.code not in waivers


def _require_open(file: File) -> None:
    if file.replaced_by:
        raise RefusedError("not_open", f"{file.ref} has been replaced by {file.replaced_by.ref}.")
    if file.state not in FINISHED:
        raise RefusedError("not_open", f"{file.ref} is {file.state}. Wait until it has settled.")


def _change(file: File, changes: Changes, *, reason: str, work: Work) -> Dataset:
    """Nothing is stored unless every change makes sense."""
    _require_open(file)
    drafts = {}
    for one, rulings in _rulings_by_file(file, changes.reading).items():
        draft = read_draft(one, reading_rulings(one).then(rulings))
        if draft is None:
            raise UsageError(f"No table of this pack is found in {one.ref}. Give its header row.")
        seen = draft.summary.rows + sum(draft.summary.skipped.values())
        if (rulings.header_row or 0) > seen:
            raise UsageError(f"{one.ref} has no row {rulings.header_row}.")
        drafts[one] = rulings, store_draft(draft, one)
    if file.table is None and not drafts:
        raise UsageError(f"No table of this pack was found in {file.ref}. Give its header row.")
    keys = _keys(file, changes, {one: stored.rows for one, (_, stored) in drafts.items()})
    with partner_transaction(file.delivery.partner_id):
        if is_rejected(file):
            add_ruling(file, RulingKind.APPROVE, reason="taken back", work=work)
            move_file(file, Event.NORMALIZE, work=work, reason="its rejection was taken back")
        for one, (rulings, stored) in drafts.items():
            content = rulings.model_dump(mode="json", exclude_defaults=True)
            add_ruling(one, RulingKind.READ, content, reason=reason, work=work)
            keep_draft(one, stored, work=work, reason=reason)
        for text, why in changes.exclude.items():
            add_ruling(file, RulingKind.EXCLUDE, keys[text], reason=why, work=work)
        for text in changes.include:
            add_ruling(file, RulingKind.INCLUDE, keys[text], reason=reason, work=work)
        if keys and file.state == FileState.PUBLISHED:
            move_file(file, Event.NORMALIZE, work=work, reason=reason)
    assert file.table
    return file.table.dataset


def _rulings_by_file(file: File, rulings: Rulings) -> dict[File, Rulings]:
    """What is said about the layout holds for the dataset's other held files that share it."""
    if rulings == Rulings():
        return {}
    by_file = {file: rulings}
    if file.table is None:
        return by_file
    doubted_date = _about_date(file.table.summary)
    for other in files_in(file.table.dataset).filter(state__in=WAITING).exclude(pk=file.pk):
        assert other.table
        theirs = other.table.summary
        same_headers = theirs["layout"]["columns"] == file.table.summary["layout"]["columns"]
        names = _FOR_THE_LAYOUT if same_headers else set()
        # Another month's tape may have landed here too, so a date is shared only with its like.
        if doubted_date and (other.delivery, _about_date(theirs)) == (file.delivery, doubted_date):
            names = names | {"as_of"}
        if (shared := Rulings(**rulings.model_dump(include=names))) != Rulings():
            by_file[other] = shared
    return by_file


def _about_date(summary: Json) -> list[Json]:
    return [problem for problem in summary["problems"] if problem["code"] == "as_of_conflict"]


def _keys(file: File, changes: Changes, new_rows: dict[File, str]) -> dict[str, Exclusion]:
    """Among the rows as they will be once the other changes are made."""
    if not (changes.exclude or changes.include):
        return {}
    dataset, schema = file.table and file.table.dataset, pack_of(file).schema
    files = [file, *files_in(dataset)] if dataset else []
    hashes = {one: one.table.rows for one in files if one.table} | new_rows
    frames = list(map(load_frame, hashes.values()))
    keys = {text: resolve_exclusion(text, frames, schema) for text in changes.exclude}
    standing = [exclusion["key"] for exclusion in exclusions_of(dataset)] if dataset else []
    for text in changes.include:
        # By its name first: a resend may no longer have the rows.
        named = [key for key in standing if "/".join(key.values()) == text]
        keys[text] = named[0] if named else resolve_exclusion(text, frames, schema)
        if keys[text] not in standing:
            raise UsageError(f'"{text}" is not excluded.')
    return keys
