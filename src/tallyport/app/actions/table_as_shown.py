"""Deciding on a spreadsheet only while it is as the person saw it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress

from django.db.models import Q, QuerySet

from tallyport.app.actions import review_tables
from tallyport.app.actions.review import ChangedMeanwhileError
from tallyport.app.actions.review_tables import Changes, StillHeldError
from tallyport.app.stages.tables.assess import AWAITING_APPROVAL
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Edition, File, Ruling
from tallyport.app.store.rulings import is_rejected
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right
from tallyport.core.plain import load_problem
from tallyport.core.states import UNDECIDED


def revision_of(file: File) -> str:
    """It changes with any decision on the file's dataset, and with the rows or their problems."""
    editions = Edition.objects.filter(dataset=file.table.dataset_id) if file.table else None
    ruling = _rulings(file).values_list("pk", flat=True).last()
    edition = editions.values_list("pk", flat=True).last() if editions is not None else None
    return f"{ruling or 0}-{file.table_id or 0}-{edition or 0}"


def require_unchanged(file: File, revision: str) -> None:
    if revision != revision_of(file):
        last = _rulings(file).last()
        is_new = last is not None and str(last.pk) != revision.partition("-")[0]
        raise ChangedMeanwhileError(last.person if last and is_new else None)


@contextmanager
def as_shown(file: File, revision: str | None, *, work: Work) -> Iterator[None]:
    """Decide within this. With no revision, on the file as it is now."""
    partner_id = file.delivery.partner_id
    work.access.require(Right.REVIEW, partner_id)
    # Reading a large table again takes seconds, for which a transaction would stop all writers.
    with locked(f"review-{partner_id}"):
        file.refresh_from_db()
        if revision is not None:
            require_unchanged(file, revision)
        yield


def approve_previewed(
    file: File,
    changes: Changes,
    *,
    waivers: Mapping[str, str],
    seen: Collection[str],
    revision: str,
    work: Work,
) -> None:
    """`seen` holds the problems that the preview showed. Any other keeps the file held."""
    with as_shown(file, revision, work=work):
        is_checked_anew = bool(changes) or is_rejected(file)
        if changes:
            review_tables.amend(file, changes, reason="", work=work)
        elif is_checked_anew:
            # This takes the rejection back, and puts on record any problem that needs an answer.
            with suppress(StillHeldError):
                review_tables.approve(file, changes, waivers={}, reason="", work=work)
                return
        file.refresh_from_db()
        editions = file.table.dataset.editions.filter(state__in=UNDECIDED) if file.table else []
        problems = [load_problem(one) for edition in editions for one in edition.problems]
        unseen = [p for p in problems if p.message not in seen and p.code != AWAITING_APPROVAL]
        if is_checked_anew and unseen:
            raise StillHeldError(file, unseen, changed=bool(changes))
        codes = {problem.code for problem in problems}
        needed = {code: why for code, why in waivers.items() if code in codes}
        review_tables.approve(file, Changes(), waivers=needed, reason="", work=work)


def _rulings(file: File) -> QuerySet[Ruling]:
    in_dataset = Q(file__table__dataset=file.table.dataset_id) if file.table else Q()
    return Ruling.objects.filter(Q(file=file) | in_dataset)
