"""Running one worker's jobs, each lane on threads of its own."""

from __future__ import annotations

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from datetime import datetime

import structlog
from django.db import close_old_connections
from django.utils import timezone

from tallyport.adapters.readers.pool import Readers
from tallyport.app.models.threads import rationed
from tallyport.app.queue.job import Job, Lane, lane_of
from tallyport.app.stages.line import CONSULTS_AT_ONCE, run_stage
from tallyport.app.stages.progress import stop_file
from tallyport.app.stages.second_reader.pause import Pause
from tallyport.app.stages.second_reader.postponed import give_up
from tallyport.app.store.models import File
from tallyport.app.store.news import tell_worker
from tallyport.app.store.sessions import is_outage
from tallyport.app.store.transitions import Work
from tallyport.core.errors import TransitionError
from tallyport.core.states import Event

log = structlog.get_logger(__name__)

EXCUSED = "excused"
"""The outcome of a try that an outage or a stop cut short. It counts as no attempt."""
_RECORDS_AT_ONCE = 4
_OUTAGE_SECONDS = 1.0
_REST_SECONDS = 5.0


class AbandonedError(TransitionError):
    """The worker was interrupted. Its jobs leave no trace, and the next worker does them."""


class Running:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._limits = {
            Lane.EXTRACT: readers.capacity,
            Lane.NORMALIZE: readers.capacity,
            Lane.MODELS: CONSULTS_AT_ONCE,
            Lane.RECORDS: _RECORDS_AT_ONCE,
        }
        # DBOS would use any of its threads for any job, and each would keep a connection.
        self._threads = {lane: ThreadPoolExecutor(n, lane) for lane, n in self._limits.items()}
        self._changed = threading.Condition()
        self._jobs: set[Job] = set()
        self._resting: dict[Job, float] = {}
        self._pause = Pause()
        self._stopping = self._abandoned = False
        self.outage: tuple[Exception, float] | None = None
        """What has cut every job short, and since when."""

    def room(self, lane: Lane) -> int:
        with self._changed:
            return self._limits[lane] - sum(lane_of(job.stage) is lane for job in self._jobs)

    def unavailable(self) -> set[Job]:
        """Those that run here, and those that met an outage a moment ago."""
        with self._changed:
            now = time.monotonic()
            self._resting = {job: end for job, end in self._resting.items() if end > now}
            return self._jobs | self._resting.keys()

    def reserve(self, job: Job) -> None:
        with self._changed:
            self._jobs.add(job)

    def release(self, job: Job) -> None:
        with self._changed:
            self._jobs.discard(job)
            self._changed.notify_all()

    def run(self, job: Job) -> str:
        """Return the error, if there was one."""
        self.reserve(job)
        try:
            if self._stopping:
                return EXCUSED
            return self._threads[lane_of(job.stage)].submit(self._run, job).result()
        except KeyboardInterrupt:
            # Its thread runs on, though nobody waits for it any longer.
            self._abandoned = True
            raise
        finally:
            self.release(job)
            tell_worker()

    def finish(self, seconds: float | None) -> bool:
        """Start no more, and wait for those that run. Return whether they ended in time."""
        with self._changed:
            self._stopping = True
            self._abandoned |= not self._changed.wait_for(lambda: not self._jobs, seconds)
        for threads in self._threads.values():
            threads.shutdown(wait=False)
        return not self._abandoned

    def give_up(self, job: Job, *, failures: list[str]) -> None:
        if file := _subject(job):
            message = (
                f"The {job.stage} stage failed {len(failures)} times: {failures[-1]}. "
                f"The log has the details; try again with: tallyport retry {file.ref}"
            )
            work = Work(job.stage, clock=self._clock)
            give_up(file, message=message, now=work.clock())
            with suppress(TransitionError):
                stop_file(file, Event.FAIL, code="stage_failed", message=message, work=work)
            tell_worker()

    def _clock(self) -> datetime:
        # Every transition reads the clock, so a job whose reader was stopped under it
        # cannot mark its file as failed.
        if self._abandoned:
            raise AbandonedError
        return timezone.now()

    def _run(self, job: Job) -> str:
        close_old_connections()
        with rationed() if lane_of(job.stage) is Lane.MODELS else nullcontext():
            try:
                if file := _subject(job):
                    work, readers = Work(job.stage, clock=self._clock), self._readers
                    run_stage(job.stage, file=file, readers=readers, work=work, pause=self._pause)
            except Exception as error:
                return self._outcome(job, error)
        self.outage = None
        return ""

    def _outcome(self, job: Job, error: Exception) -> str:
        if self._abandoned:
            return EXCUSED
        if is_outage(error):
            log.warning("outage", stage=job.stage, subject=f"f_{job.file_id}", reason=str(error))
            self.outage = self.outage or (error, time.monotonic())
            # Holding its place keeps the worker from racing through everything else that is due.
            time.sleep(_OUTAGE_SECONDS)
            with self._changed:
                self._resting[job] = time.monotonic() + _REST_SECONDS
            return EXCUSED
        if isinstance(error, TransitionError):
            return str(error)
        log.exception("stage_error", stage=job.stage, subject=f"f_{job.file_id}")
        return f"{type(error).__name__}: {error}"


def _subject(job: Job) -> File | None:
    """None when the file has moved on since the job was found."""
    files = File.objects.select_related("delivery__partner", "reading")
    return files.filter(pk=job.file_id, revision=job.revision).first()
