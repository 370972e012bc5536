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
from tallyport.app.stages.second_reader.pause import Pause
from tallyport.app.stages.validate import validate
from tallyport.app.store.models import File
from tallyport.app.store.stage_tallies import tallied
from tallyport.app.store.transitions import Work
from tallyport.core.lessons import LEARNER
from tallyport.core.problems import RefusedError
from tallyport.core.states import FINISHED, HAS_READING, IN_PROGRESS, Event, FileState


class Stage(StrEnum):
    EXTRACT = auto()
    NORMALIZE = auto()
    LOOK_AHEAD = auto()
    ASSEMBLE = auto()
    CONSULT = auto()
    VALIDATE = auto()
    PUBLISH = auto()


NO_PERSON = frozenset({*Stage, LEARNER})
"""The actors that are the line itself."""

TAKES: dict[Stage, Collection[str]] = {
    Stage.EXTRACT: HAS_READING | {FileState.RECEIVED},
    Stage.NORMALIZE: HAS_READING,
    Stage.LOOK_AHEAD: {FileState.AWAITING_PAGES},
    Stage.ASSEMBLE: {FileState.AWAITING_PAGES},
    Stage.CONSULT: FINISHED | {FileState.AWAITING_MODEL, FileState.FAILED},
    Stage.VALIDATE: FOLLOWS_VERSIONS,
    Stage.PUBLISH: FOLLOWS_VERSIONS,
}
"""The states in which a file has the input that a stage needs."""

CONSULTS_AT_ONCE = 48
"""They only wait. Enough for two slow passes a file to keep up with the reader."""


def run_stage(
    stage: Stage, *, file: File, readers: Readers, work: Work, pause: Pause | None = None
) -> None:
    try:
        with tallied(stage, work=work):
            _run(stage, file=file, readers=readers, pause=pause, work=work)
    except (RefusedError, ReaderFailedError) as error:
        # A file that has been through the line keeps its outcome when a re-run goes wrong.
        if file.state not in IN_PROGRESS:
            raise
        if isinstance(error, RefusedError):
            stop_file(file, Event.REFUSE, code=error.code, message=error.message, work=work)
        else:
            stop_file(file, Event.FAIL, code="reader_failed", message=str(error), work=work)


def _run(stage: Stage, *, file: File, readers: Readers, pause: Pause | None, work: Work) -> None:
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
        case Stage.LOOK_AHEAD | Stage.CONSULT:
            _run_with_models(stage, file=file, readers=readers, pause=pause, work=work)
        case Stage.VALIDATE:
            validate(file=file, work=work)
        case Stage.PUBLISH:
            publish(file=file, work=work)


def _run_with_models(
    stage: Stage, *, file: File, readers: Readers, pause: Pause | None, work: Work
) -> None:
    # On demand: with no model set, none of this is loaded.
    from tallyport.app.stages.second_reader.consult import consult, look_ahead

    run = consult if stage is Stage.CONSULT else look_ahead
    run(file=file, readers=readers, pause=pause or Pause(), work=work)


def _run_on_table(stage: Stage, *, file: File, work: Work) -> None:
    # On demand: a worker that only sees documents is spared the memory of polars.
    from tallyport.app.stages.tables import normalize, publish, validate

    if stage is Stage.NORMALIZE:
        normalize.normalize(file=file, work=work)
    elif stage is Stage.VALIDATE:
        validate.validate(file=file, work=work)
    elif stage is Stage.PUBLISH:
        publish.publish(file=file, work=work)
