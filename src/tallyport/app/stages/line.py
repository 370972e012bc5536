"""Running any stage on a file, the same way for a job and for a command."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum, auto

from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.app.stages.assemble import assemble
from tallyport.app.stages.extract import extract
from tallyport.app.stages.normalize import normalize
from tallyport.app.stages.progress import FOLLOWS_VERSIONS, stop_file
from tallyport.app.stages.publish import publish
from tallyport.app.stages.validate import validate
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work
from tallyport.core.problems import RefusedError
from tallyport.core.states import HAS_READING, IN_PROGRESS, Event, FileState


class Stage(StrEnum):
    EXTRACT = auto()
    NORMALIZE = auto()
    ASSEMBLE = auto()
    VALIDATE = auto()
    PUBLISH = auto()


TAKES: dict[Stage, Collection[str]] = {
    Stage.EXTRACT: HAS_READING | {FileState.RECEIVED},
    Stage.NORMALIZE: HAS_READING,
    Stage.ASSEMBLE: {FileState.AWAITING_PAGES},
    Stage.VALIDATE: FOLLOWS_VERSIONS,
    Stage.PUBLISH: FOLLOWS_VERSIONS,
}
"""The states in which a file has the input that a stage needs."""


def run_stage(stage: Stage, *, file: File, readers: Readers, work: Work) -> None:
    try:
        if stage is not Stage.EXTRACT and file.reading and file.reading.format in TABLE_FORMATS:
            _run_on_table(stage, file=file, work=work)
            return
        match stage:
            case Stage.EXTRACT:
                extract(file=file, readers=readers, work=work)
            case Stage.NORMALIZE:
                normalize(file=file, readers=readers, work=work)
            case Stage.ASSEMBLE:
                assemble(file=file, readers=readers, work=work)
            case Stage.VALIDATE:
                validate(file=file, work=work)
            case Stage.PUBLISH:
                publish(file=file, work=work)
    except (RefusedError, ReaderFailedError) as error:
        # A file that has been through the line keeps its outcome when a re-run goes wrong.
        if file.state not in IN_PROGRESS:
            raise
        if isinstance(error, RefusedError):
            stop_file(file, Event.REFUSE, code=error.code, message=error.message, work=work)
        else:
            stop_file(file, Event.FAIL, code="reader_failed", message=str(error), work=work)


def _run_on_table(stage: Stage, *, file: File, work: Work) -> None:
    # On demand: a worker that only sees documents is spared the memory of polars.
    from tallyport.app.stages.tables import normalize, publish, validate

    if stage is Stage.NORMALIZE:
        normalize.normalize(file=file, work=work)
    elif stage is Stage.VALIDATE:
        validate.validate(file=file, work=work)
    elif stage is Stage.PUBLISH:
        publish.publish(file=file, work=work)
