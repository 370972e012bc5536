"""From approved examples to designs, and what designs would do to those examples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.printable import is_empty
from tallyport.core.text import are_same
from tallyport.documents.fields.locating import is_counted, is_near
from tallyport.documents.learning.design import Design, Habit, spoken
from tallyport.documents.learning.drafting import is_printed, with_fields
from tallyport.documents.learning.examples import Example
from tallyport.documents.learning.fingerprint import marks_of
from tallyport.documents.learning.reading import design_for, overlaid, read_by_labels
from tallyport.documents.learning.sheet import Sheet
from tallyport.documents.learning.tutors import Case, Tutor, tutor_of

_SHEETS_COMPARED = 5


@dataclass(frozen=True, slots=True)
class Breakage:
    """An approved value that the designs would read as another."""

    example: str
    field: str
    approved: Any
    read: Any


def learn(
    examples: Sequence[Example], *, pack: Pack, sender: Sender, gazetteer: Gazetteer
) -> list[Design]:
    """The same examples, oldest first, always give the same designs."""
    tutor = tutor_of(pack)
    if pack.has_reading_rules and not tutor:
        return []
    designs = []
    for design, members in _by_design(examples, pack):
        if not tutor:
            designs.append(with_fields(design, members, pack.schema))
            continue
        cases = [(one, _case(sheet, pack, sender, gazetteer)) for one, sheet in members]
        designs.append(_with_habits(design, cases, tutor, pack))
    return designs


def broken_by(
    designs: Sequence[Design],
    examples: Sequence[Example],
    *,
    pack: Pack,
    sender: Sender,
    gazetteer: Gazetteer,
) -> list[Breakage]:
    """The approved values that these designs would read as others.

    A design is not to blame for a value that is not on the page, nor for a slip that it holds.
    """
    broken: list[Breakage] = []
    for example in examples:
        sheet = Sheet(example.parts)
        if not (design := design_for(sheet, designs, pack=pack)):
            continue
        if not pack.has_reading_rules:
            draft = read_by_labels(sheet, pack=pack, sender=sender, designs=designs)
            broken += _misread(example, draft, design, sheet, pack)
        elif design.habits and (case := _case(sheet, pack, sender, gazetteer)):
            broken += _spoilt(example, case, overlaid(case, pack=pack, designs=designs), pack)
    return broken


def _by_design(
    examples: Sequence[Example], pack: Pack
) -> list[tuple[Design, list[tuple[Example, Sheet]]]]:
    designs: dict[str, Design] = {}
    members: dict[str, list[tuple[Example, Sheet]]] = {}
    for example in examples:
        sheet = Sheet(example.parts)
        known = design_for(sheet, list(designs.values()), pack=pack)
        own = members.setdefault(key := known.key if known else example.id, [])
        own.append((example, sheet))
        sheets = [one for _, one in own]
        if known and len(own) > _SHEETS_COMPARED:
            marks = known.marks
        else:
            marks = marks_of(sheets, is_fixed=pack.has_reading_rules)
        taught_by = tuple(one.id for one, _ in own)
        designs[key] = Design(key=key, pack=pack.name, taught_by=taught_by, marks=marks)
    return [(design, members[key]) for key, design in designs.items()]


def _case(sheet: Sheet, pack: Pack, sender: Sender, gazetteer: Gazetteer) -> Case | None:
    read = partial(pack.read, sender=sender, gazetteer=gazetteer)
    drafts = read(sheet.parts)
    return Case(sheet, drafts[0], read) if len(drafts) == 1 else None


def _with_habits(
    design: Design, examples: Sequence[tuple[Example, Case | None]], tutor: Tutor, pack: Pack
) -> Design:
    """What one approval contradicts is no habit of the design, whichever came first."""
    cases = [(example, case) for example, case in examples if case]
    notes = ["A document of several records teaches nothing."] * (len(cases) < len(examples))
    habits: list[Habit] = []
    for example, case in cases:
        # What the habits so far settle needs no second lesson.
        if not habits or _needs_help(example, tutor.apply(case, habits)):
            shown, untaught = tutor.learn(case, example.values)
            habits += [habit for habit in shown if habit not in habits]
            notes += untaught
    for name in dict.fromkeys(habit.field for habit in habits):
        own = [habit for habit in habits if habit.field == name]
        if any(any(_spoilt(one, case, tutor.apply(case, own), pack)) for one, case in cases):
            habits = [habit for habit in habits if habit not in own]
            notes.append(f"Approved documents differ on the {spoken(name)}, so it is not learnt.")
    return design.model_copy(update={"habits": tuple(habits), "notes": tuple(dict.fromkeys(notes))})


def _needs_help(example: Example, draft: Draft) -> bool:
    return bool(draft.doubts) or any(
        not are_same(draft.values.get(name), example.values.get(name)) for name in example.corrected
    )


def _misread(
    example: Example, draft: Draft, design: Design, sheet: Sheet, pack: Pack
) -> Iterator[Breakage]:
    for name in (*design.figures, *design.labels, *design.constants, *design.tables):
        spec = pack.schema.fields.get(name)
        approved, read = example.values.get(name), draft.values.get(name)
        if not spec or is_empty(read) or is_empty(approved) or are_same(read, approved):
            continue
        codes = {doubt.code for doubt in draft.doubts if doubt.field == name}
        is_figure = is_counted(spec) and not spec.many
        is_excused = "layout_misfit" in codes or not is_figure or is_near(read, approved)
        if not (codes and is_excused) and is_printed(name, spec, sheet, approved):
            yield Breakage(example.id, name, approved, read)


def _spoilt(example: Example, case: Case, draft: Draft, pack: Pack) -> Iterator[Breakage]:
    """The wrong values that habits have supplied, or have freed of the rules' doubts."""
    before, after, approved = (
        pack.derive(pack.schema.load(values))
        for values in (case.draft.values, draft.values, example.values)
    )
    is_held = {doubt.field for doubt in draft.doubts}
    was_held = {doubt.field for doubt in case.draft.doubts}
    for name, spec in pack.schema.fields.items():
        is_taught = after[name] != before[name] or name in was_held
        # A person's edits to a row, such as a date marked sold out, are about that file.
        agree = _were_all_approved if spec.is_list else are_same
        if is_taught and name not in is_held and not agree(after[name], approved[name]):
            yield Breakage(example.id, name, approved[name], after[name])


def _were_all_approved(read: list[Any], approved: list[Any]) -> bool:
    """Whether each row that was read was approved, going by its first cell."""

    def firsts(rows: list[Any]) -> set[Any]:
        return {next(iter(row.values())) if isinstance(row, dict) else row for row in rows}

    return firsts(read) <= firsts(approved)
