"""Reading files again: as a rehearsal that leaves no trace, or for real."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

import structlog

from tallyport.adapters.readers.pool import Readers
from tallyport.app.actions.rerun import rerun
from tallyport.app.queue.due import due_jobs
from tallyport.app.queue.job import Job
from tallyport.app.replay.asking import ReplayModels
from tallyport.app.replay.differences import differences
from tallyport.app.replay.sandbox import sandbox
from tallyport.app.replay.standing import Figures, standing_of
from tallyport.app.stages.line import CONSULTS_AT_ONCE, Stage, run_stage
from tallyport.app.stages.normalize import part_of
from tallyport.app.stages.progress import stop_file
from tallyport.app.store.batches import batched
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work
from tallyport.core.asking import ModelError, Models
from tallyport.core.pack import Pack, Part
from tallyport.core.plain import Json
from tallyport.core.problems import RefusedError
from tallyport.core.states import IN_PROGRESS, Event

log = structlog.get_logger(__name__)

Clock = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Replay:
    changes: Json
    errors: dict[str, str]
    unanswered: dict[str, str] = field(default_factory=dict)
    """The files that a model would have read, had it answered."""

    @property
    def code(self) -> str | None:
        """Equal for equal changes, and None for none."""
        text = json.dumps(self.changes, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:8] if any(self.changes.values()) else None


def rehearse(files: Sequence[File], *, pay: bool, figures: Figures, clock: Clock) -> Replay:
    models, ids = ReplayModels(pay=pay), {file.pk for file in files}
    with sandbox(), Readers() as readers:
        every = File.objects.defer("page_draft").order_by("id")
        copies = [file for file in every.iterator() if file.pk in ids]
        line = _Line(_partners_of(copies), readers, models, clock)
        replay = read_again(copies, settle=line.settle, figures=figures, clock=clock)
    return Replay(replay.changes, replay.errors | line.errors, models.unanswered)


def read_again(
    files: Sequence[File], *, settle: Callable[[], None], figures: Figures, clock: Clock
) -> Replay:
    """One file may move the partner's others, so all of those are compared."""
    partners = _partners_of(files)
    before = standing_of(partners)
    if moving := [file for file, state in before.files.items() if state in IN_PROGRESS]:
        raise RefusedError(
            "not_settled",
            f"f_{moving[0]} is still on its way down the line. Try again when it has settled. "
            f"If nothing is working on it: tallyport publish f_{moving[0]}",
        )
    errors = rerun(Stage.EXTRACT, files, clock=clock) | rerun(Stage.NORMALIZE, files, clock=clock)
    settle()
    changes = differences(before, standing_of(partners), figures=figures)
    return Replay(changes, {f"f_{file}": error for file, error in errors.items()})


def _partners_of(files: Sequence[File]) -> set[int]:
    return {file.delivery.partner_id for file in files}


@dataclass(frozen=True, slots=True)
class _Line:
    """Does the worker's jobs in this thread, which alone sees the copy."""

    partners: Collection[int]
    readers: Readers
    models: ReplayModels
    clock: Clock
    errors: dict[str, str] = field(default_factory=dict)

    def settle(self) -> None:
        done: set[Job] = set()
        while jobs := [job for job in self._due() if job not in done]:
            done.update(jobs)
            if self.models.pay:
                self._ask_ahead([job for job in jobs if job.stage is Stage.CONSULT])
            for job in jobs:
                self._run(job)

    def _due(self) -> list[Job]:
        moving = File.objects.filter(state__in=IN_PROGRESS)
        own = set(moving.filter(delivery__partner__in=self.partners).values_list("id", flat=True))
        return [job for job in due_jobs(per_stage=moving.count()) if job.file_id in own]

    def _run(self, job: Job) -> None:
        file, work = File.objects.get(pk=job.file_id), Work(job.stage, clock=self.clock)
        if file.revision != job.revision:
            return
        try:
            run_stage(job.stage, file=file, readers=self.readers, work=work, pause=self.models)
        except Exception as error:
            log.exception("stage_error", stage=job.stage, subject=file.ref, replay=True)
            self.errors[file.ref] = message = f"The {job.stage} stage failed: {error}"
            file.refresh_from_db()
            if file.state in IN_PROGRESS:
                stop_file(file, Event.FAIL, code="stage_failed", message=message, work=work)

    def _ask_ahead(self, jobs: Sequence[Job]) -> None:
        """Side by side, so that the jobs, which go one by one, find their answers cached."""
        from tallyport.documents.claims.asking import ask_for_claims

        def ask(parts: list[Part], pack: Pack, models: Models) -> None:
            try:
                ask_for_claims(parts, pack=pack, models=models)
            except ModelError as error:
                self.models.begin(error, now=self.clock())

        for batch in batched(jobs, CONSULTS_AT_ONCE):
            with ThreadPoolExecutor(CONSULTS_AT_ONCE) as threads:
                for job in batch:
                    file = File.objects.get(pk=job.file_id)
                    ids = file.consultation.pages if file.consultation else []
                    pages = File.objects.in_bulk(ids)
                    # The job meets the same trouble, and reports it.
                    with suppress(Exception):
                        parts = [part_of(pages[page], readers=self.readers) for page in ids]
                        models = self.models.models(file, clock=self.clock)
                        threads.submit(ask, parts, pack_of(file), models)
