"""The names under which programs keep a file until all of it has arrived."""

from __future__ import annotations

import re
from collections.abc import Mapping

_ENDING = re.compile(
    r"\.(part|partial|filepart|crdownload|opdownload|download|aria2|tmp|temp|!ut|!qb)(/.*)?$", re.I
)
_ABANDONED_AFTER = 24 * 3600


def is_unfinished(path: str) -> bool:
    return _ENDING.search(path) is not None


def awaited(changed_at: Mapping[str, float], *, now: float) -> set[str]:
    """The present and final paths of the files that are still arriving."""
    return {
        name
        for path, moment in changed_at.items()
        if is_unfinished(path) and now - moment < _ABANDONED_AFTER
        for name in (path, _ENDING.sub("", path))
    }
