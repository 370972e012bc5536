"""A model's proposal for a spreadsheet that the rules could not map. It publishes nothing."""

from __future__ import annotations

from collections.abc import Iterator

from tallyport.app.actions.review_tables import Changes
from tallyport.app.models.ledger import models_for
from tallyport.app.reports.table_trial import Trial, try_changes
from tallyport.app.reports.tables import edition_of
from tallyport.app.stages.tables.normalize import store_draft
from tallyport.app.stages.tables.opinions import Opinions
from tallyport.app.store.advice import basis_of
from tallyport.app.store.frames import book_of
from tallyport.app.store.layouts import usable_layouts
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Advice, File
from tallyport.app.store.rulings import reading_rulings
from tallyport.app.store.transitions import Work
from tallyport.core.asking import PASSING, ModelError
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.problems import Kind
from tallyport.tables.advice.doubts import ABOUT_COLUMNS, ABOUT_WORDS, Doubts
from tallyport.tables.advice.items import Item, rulings_of
from tallyport.tables.reading import Background
from tallyport.tables.rules import rules_of

_MOST_FAULTY = 0.2
"""A fault in a larger share of the rows comes from the column, not from the rows."""


def advise(file: File, *, work: Work) -> None:
    """Raises ModelError when the model may answer later. The file is never changed."""
    basis, earlier = basis_of(file), Advice.objects.filter(file=file).first()
    declined = _declined(earlier, basis)
    models = models_for(partner_id=file.delivery.partner_id, subject=file.ref, clock=work.clock)
    opinions, items, failure = Opinions(models, file.delivery.partner_id), [], ""
    try:
        if doubts := _doubts_about(file):
            items = [item for item in opinions.on(doubts) if item.key not in declined]
    except ModelError as error:
        if error.trouble in PASSING:
            raise
        failure = str(error)
    items, draft = _tried(file, items)
    found = {"by": ", ".join(sorted(opinions.by)), "items": items, "failure": failure}
    Advice.objects.update_or_create(
        file=file, defaults={"basis": basis, "declined": declined, "draft": draft, **found}
    )


def _declined(earlier: Advice | None, basis: str) -> list[list[str]]:
    if earlier is None:
        return []
    has_been_ruled = earlier.basis.partition("/")[2] != basis.partition("/")[2]
    return [*earlier.declined, *(Item(*one).key for one in earlier.items if has_been_ruled)]


def _doubts_about(file: File) -> Doubts | None:
    pack, edition = pack_of(file), edition_of(file)
    codes = {problem["code"] for problem in edition.problems} if edition else set()
    if codes.isdisjoint(ABOUT_COLUMNS | ABOUT_WORDS):
        return None
    layouts = usable_layouts(file.delivery.partner_id, pack.name)
    known = Background(layouts=layouts, rulings=reading_rulings(file))
    return Doubts.of(book_of(file), rules_of(pack), known)


def _tried(file: File, items: list[Item]) -> tuple[list[Item], Json | None]:
    """The whole file is read and checked as proposed. What makes it worse is left out."""
    if not (proposed := {item.field for item in items if item.verdict == "proposed"}):
        return items, None
    before = set(_broken(try_changes(file, Changes())))
    while proposed:
        try:
            trial = try_changes(file, Changes(rulings_of(items)))
        except UsageError:
            trial = None
        wrong = proposed
        if trial and trial.draft:
            fields = {field or "" for code, field in set(_broken(trial)) - before}
            # A fault in another field may come from any of the columns.
            wrong = fields & proposed or (proposed if fields else set())
            if not wrong:
                stored = store_draft(trial.draft, file)
                summary = stored.summary.model_dump(mode="json")
                return items, {"summary": summary, "rows": stored.rows, "skipped": stored.skipped}
        items = [
            i._replace(verdict="breaks_checks")
            if i.field in wrong and i.verdict == "proposed"
            else i
            for i in items
        ]
        proposed = proposed - wrong
    return items, None


def _broken(trial: Trial) -> Iterator[tuple[str, str | None]]:
    rows = trial.draft.summary.rows if trial.draft else 0
    for fault in trial.faults:
        problem, found = fault.problem, fault.finding.rows if fault.finding else None
        is_wide = found is None or len(found) > _MOST_FAULTY * rows
        is_open = problem.code in ABOUT_COLUMNS | ABOUT_WORDS
        if problem.kind in (Kind.CONFLICT, Kind.MISSING) and is_wide and not is_open:
            yield problem.code, problem.field
