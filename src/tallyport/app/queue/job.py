"""A job: one stage for one file, as it was at one event."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto

from tallyport.app.stages.line import Stage


class Lane(StrEnum):
    """Jobs that share a limit on how many one worker runs at once."""

    EXTRACT = auto()
    NORMALIZE = auto()
    MODELS = auto()
    RECORDS = auto()


_LANES = {
    Stage.EXTRACT: Lane.EXTRACT,
    Stage.NORMALIZE: Lane.NORMALIZE,
    Stage.ASSEMBLE: Lane.NORMALIZE,
    Stage.LOOK_AHEAD: Lane.MODELS,
    Stage.CONSULT: Lane.MODELS,
    Stage.VALIDATE: Lane.RECORDS,
    Stage.PUBLISH: Lane.RECORDS,
}


def lane_of(stage: Stage) -> Lane:
    return _LANES[stage]


@dataclass(frozen=True, slots=True)
class Job:
    stage: Stage
    file_id: int
    revision: int

    @property
    def prefix(self) -> str:
        """With the number of a try, its id in DBOS."""
        return f"{self.stage}-f_{self.file_id}-{self.revision}-"

    @classmethod
    def named(cls, id: str) -> Job:
        stage, file, revision, _ = id.split("-")
        return cls(Stage(stage), int(file.removeprefix("f_")), int(revision))
