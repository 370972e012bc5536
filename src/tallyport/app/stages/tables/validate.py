"""Validate: a dataset's newest edition passes, or is held for a person with the reasons."""

from __future__ import annotations

from collections.abc import Callable

from tallyport.app.stages.progress import move_file
from tallyport.app.stages.tables.assess import Assessment, assess, inputs_of
from tallyport.app.stages.tables.editions import WAITING, files_in, retire_editions
from tallyport.app.store.models import Dataset, Edition, File, Share
from tallyport.app.store.transitions import Work, begin, move, partner_transaction
from tallyport.core.states import FILES, UNDECIDED, Event, FileState, VersionState


def validate(*, file: File, work: Work) -> None:
    if file.table:
        dataset = file.table.dataset
        with_assessment(dataset, lambda assessment: decide(dataset, assessment, work=work))


def with_assessment(dataset: Dataset, act: Callable[[Assessment], object]) -> Assessment | None:
    """Act within the partner's transaction, on an assessment that is still true."""
    while assessment := assess(dataset):
        with partner_transaction(dataset.partner_id):
            if inputs_of(dataset) == assessment.inputs:
                act(assessment)
                return assessment
    return None


def decide(dataset: Dataset, assessment: Assessment, *, work: Work) -> Edition:
    event = Event.HOLD if assessment.problems else Event.PASS
    reason = ", ".join(dict.fromkeys(problem.code for problem in assessment.problems))
    files = [file for file in files_in(dataset) if file.state in WAITING]
    if dataset.published and _is_unchanged(dataset.published, assessment):
        retire_editions(dataset, Event.SUPERSEDE, work=work, reason=f"by {dataset.published.ref}")
        edition, event = dataset.published, Event.PUBLISH
    else:
        edition = _edition_for(dataset, assessment, event, work=work, reason=reason)
        files = files or list(files_in(dataset).filter(table__shares__edition=edition))
    for file in files:
        if (
            file.state in (*WAITING, FileState.PUBLISHED)
            and FILES.after(file.state, event) != file.state
        ):
            move_file(file, event, work=work, reason=reason)
    return edition


def _is_unchanged(edition: Edition, assessment: Assessment) -> bool:
    tables = list(edition.shares.values_list("table", flat=True))
    decisive = ("digest", "currency", "problems", "exclusions")
    return tables == [part.id for part in assessment.parts] and all(
        getattr(edition, name) == assessment.columns[name] for name in decisive
    )


def _edition_for(
    dataset: Dataset, assessment: Assessment, event: Event, *, work: Work, reason: str
) -> Edition:
    latest = dataset.editions.filter(state__in=UNDECIDED).last()
    if latest and _is_unchanged(latest, assessment):
        return latest
    retire_editions(dataset, Event.SUPERSEDE, work=work, reason="it was checked again")
    edition = Edition(state=VersionState.NORMALIZED, dataset=dataset, **assessment.columns)
    begin(edition, Event.NORMALIZE, work=work)
    Share.objects.bulk_create(
        Share(edition=edition, table_id=part.id, without=part.without) for part in assessment.parts
    )
    move(edition, event, work=work, reason=reason)
    return edition
