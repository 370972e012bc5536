"""Running one stage again, outside the queue."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial

import structlog
from django.db import connection

from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.stages.line import CONSULTS_AT_ONCE, TAKES, Stage, run_stage
from tallyport.app.stages.second_reader.pause import Pause
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work

log = structlog.get_logger(__name__)


def rerun(stage: Stage, files: Sequence[File], *, clock: Callable[[], datetime]) -> dict[int, str]:
    """Files without the stage's input are passed over. Return the errors, by file id."""
    errors: dict[int, str] = {}
    pause = Pause()

    def run(step: Stage, file: File) -> None:
        file.refresh_from_db()
        if file.state not in TAKES[step]:
            return
        try:
            run_stage(step, file=file, readers=readers, work=Work(step, clock=clock), pause=pause)
        except Exception as error:
            log.exception("stage_error", stage=step, subject=file.ref)
            errors[file.pk] = f"The {step} stage failed: {error}"

    with shared_readers() as readers:
        if stage is Stage.CONSULT:
            documents = {file.consultation_id: file for file in files if file.consultation_id}
            _side_by_side(partial(run, stage), documents.values())
            return errors
        for step in [stage, Stage.ASSEMBLE] if stage is Stage.NORMALIZE else [stage]:
            for file in files:
                run(step, file)
    return errors


def _side_by_side(run: Callable[[File], None], files: Iterable[File]) -> None:
    def on_a_thread(file: File) -> None:
        try:
            run(file)
        finally:
            connection.close()

    with ThreadPoolExecutor(CONSULTS_AT_ONCE) as threads:
        list(threads.map(on_a_thread, files))
