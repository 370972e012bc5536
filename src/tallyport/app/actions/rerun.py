"""Running one stage again, outside the queue."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime

import structlog

from tallyport.adapters.readers.pool import Readers
from tallyport.app.stages.line import TAKES, Stage, run_stage
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work

log = structlog.get_logger(__name__)


def rerun(stage: Stage, files: Sequence[File], *, clock: Callable[[], datetime]) -> dict[int, str]:
    """Files without the stage's input are passed over. Return the errors, by file id."""
    errors = {}
    with Readers() as readers:
        for step in [stage, Stage.ASSEMBLE] if stage is Stage.NORMALIZE else [stage]:
            for file in files:
                file.refresh_from_db()
                if file.state not in TAKES[step]:
                    continue
                try:
                    run_stage(step, file=file, readers=readers, work=Work(step, clock=clock))
                except Exception as error:
                    log.exception("stage_error", stage=step, subject=file.ref)
                    errors[file.pk] = f"The {step} stage failed: {error}"
    return errors
