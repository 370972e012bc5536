"""Normalize: from a book to typed rows."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tallyport.app.stages.documents import rules_for
from tallyport.app.stages.progress import move_file
from tallyport.app.stages.tables.editions import carry_on_without, was_published
from tallyport.app.store.frames import book_of, store_frame
from tallyport.app.store.layouts import usable_layouts
from tallyport.app.store.lookups import pack_of, settings_of
from tallyport.app.store.models import Dataset, File, Ruling, RulingKind, Table
from tallyport.app.store.rulings import is_rejected, reading_rulings
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.layouts import Rulings
from tallyport.core.states import Event, FileState, VersionState
from tallyport.core.table_summary import TableSummary
from tallyport.tables.dates import read_stamp
from tallyport.tables.draft import TableDraft
from tallyport.tables.formats import customs_of
from tallyport.tables.position import as_of_by_rule
from tallyport.tables.reading import Background, read_table
from tallyport.tables.rules import rules_of


@dataclass(frozen=True, slots=True)
class Stored:
    """A draft whose rows are in storage."""

    summary: TableSummary
    rows: str
    skipped: str


def prepare(file: File) -> None:
    """Load what the first table of a pack would otherwise wait for."""
    rules_of(pack_of(file)).vocabulary.listed("fillers")
    customs_of(file.delivery.partner.country or None)
    read_stamp("Friday 1 May 2026")


def normalize(*, file: File, work: Work) -> None:
    draft = read_draft(file, reading_rulings(file))
    keep_draft(file, store_draft(draft, file) if draft else None, work=work)


def read_draft(file: File, rulings: Rulings) -> TableDraft | None:
    """It takes seconds on a large file, so it never runs inside a transaction."""
    pack, partner = pack_of(file), file.delivery.partner
    rule = settings_of(partner, pack).get("as_of_rule", "")
    by_rule = as_of_by_rule(rule, name=file.name, sent_on=file.events.earliest("id").at.date())
    if file.table and was_published(file):
        # A new rule is for new files: it does not date again what has gone out.
        by_rule = file.table.dataset.as_of
    known = Background(
        country=partner.country or None,
        as_of=file.delivery.as_of,
        as_of_by_rule=by_rule,
        layouts=usable_layouts(partner.pk, pack.name),
        rulings=rulings,
    )
    draft = read_table(book_of(file), rules_of(pack), known)
    if draft and not draft.summary.currency and (currency := _currency_told_before(file)):
        return replace(draft, summary=draft.summary.model_copy(update={"currency": currency}))
    return draft


def _currency_told_before(file: File) -> str | None:
    """For a file that shows none, from a partner with no country."""
    earlier = Ruling.objects.filter(
        kind=RulingKind.READ,
        content__has_key="currency",
        file__lt=file.pk,
        file__state=FileState.PUBLISHED,
        file__delivery__partner=file.delivery.partner_id,
        file__delivery__pack=file.delivery.pack,
    )
    return told.content["currency"] if (told := earlier.last()) else None


def store_draft(draft: TableDraft, file: File) -> Stored:
    partner = file.delivery.partner.slug
    rows, skipped = (store_frame(one, partner=partner) for one in (draft.rows, draft.skipped))
    return Stored(draft.summary, rows, skipped)


def keep_draft(file: File, stored: Stored | None, *, work: Work, reason: str = "") -> None:
    with partner_transaction(file.delivery.partner_id):
        before = file.table
        table = _table_for(file, stored) if stored else None
        if table is None or is_rejected(file):
            event = Event.FIND_NOTHING
        elif file.replaced_by_id:
            event = Event.PUBLISH if was_published(file) else Event.FIND_NOTHING
        else:
            event = Event.NORMALIZE
        move_file(file, event, work=work, reason=reason, table=table, rules=rules_for(file))
        if before and (table is None or table.dataset_id != before.dataset_id):
            carry_on_without(before.dataset, file, work=work, reason=f"{file.ref} left it")


def _table_for(file: File, stored: Stored) -> Table:
    """A file that reads as it did before keeps its table, and so its editions."""
    schema, as_of = pack_of(file).schema, stored.summary.as_of
    stands_alone = not schema.key or (schema.dated and as_of is None)
    dataset, _ = Dataset.objects.get_or_create(
        partner_id=file.delivery.partner_id,
        pack=schema.name,
        slot=file.ref if stands_alone else str(as_of or ""),
        defaults={"as_of": as_of},
    )
    if dataset.as_of != as_of:
        dataset.as_of = as_of
        dataset.save(update_fields=["as_of"])
    summary = stored.summary.model_dump(mode="json")
    old = file.table
    if old and (old.rows, old.dataset) == (stored.rows, dataset):
        # Its own layout has since answered its questions, which changes nothing once it is up.
        is_up = old.shares.filter(edition__state=VersionState.PUBLISHED).exists()
        ignored = {"problems": None} if is_up and not stored.summary.holds else {}
        if old.summary | ignored == summary | ignored:
            return old
    return Table.objects.create(
        file=file, dataset=dataset, summary=summary, rows=stored.rows, skipped=stored.skipped
    )
