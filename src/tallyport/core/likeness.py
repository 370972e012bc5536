"""Whether new values are another version of a record."""

from __future__ import annotations

from enum import Enum, IntEnum, auto


class Likeness(IntEnum):
    OTHER = 0
    DOUBTFUL = 1
    """A person is asked."""
    LIKELY = 2
    """The same, unless another record is a better match."""
    SAME = 3


class Sent(Enum):
    """How the file of the new values stands to that of the old."""

    APART = auto()
    TOGETHER = auto()
    """Sent at the same time, so neither is likely to be meant to replace the other."""
    IN_PLACE = auto()
    """It took the other's place in a source or folder."""
