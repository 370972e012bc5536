"""How much reading this machine, or the container that we are in, has room for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import psutil

from tallyport.adapters.readers.limits import MAX_MEMORY_BYTES, MB

_MOST_WORKERS = 4
"""Detections take turns, and cannot feed more recognitions than this."""

# Measured on flyers, with `python -m benchmarks.serve_memory`.
_PARENT = 180 * MB
_CHILD_WITH_ONE_CALL = 320 * MB
_FURTHER_CALL = 60 * MB
_ROOMY_CHILD = 1000 * MB


@dataclass(frozen=True, slots=True)
class Sizing:
    workers: int
    """How many inferences run at once."""
    calls: int
    """How many files are open at once: one more, if there is room, so that no core waits."""
    memory_bytes: int
    """Past this the child is stopped, before the system picks a process to kill."""
    is_roomy: bool = False
    """Whether the child may spend some memory to gain time."""


def sizing_for(*, cores: int, memory: int, lean: bool = False) -> Sizing:
    """A server is `lean`: its other work fills the gaps, so it opens no file to spare."""
    child = min(max(memory - _PARENT, _CHILD_WITH_ONE_CALL), MAX_MEMORY_BYTES)
    workers = min(cores, _MOST_WORKERS)
    wanted = max(workers, 2) if lean else workers + 1
    calls = min(wanted, 1 + (child - _CHILD_WITH_ONE_CALL) // _FURTHER_CALL)
    return Sizing(min(workers, calls + 1), calls, child, not lean and child >= _ROOMY_CHILD)


def sizing_here(*, lean: bool) -> Sizing:
    from loky import cpu_count  # It knows affinity, and the quotas of both kinds of cgroup.

    return sizing_for(cores=cpu_count(), memory=usable_memory(), lean=lean)


def usable_memory(root: Path = Path("/")) -> int:
    """The least of the machine's memory and the limits of every cgroup that we are within."""
    limits = [psutil.virtual_memory().total]
    for path in _limit_files(root):
        with suppress(OSError, ValueError):  # It is absent, or says "max".
            limits.append(int(path.read_text("utf-8")))
    return min(limits)


def _limit_files(root: Path) -> Iterator[Path]:
    """A container sees its own group at the top, whatever that group is called outside."""
    try:
        memberships = (root / "proc/self/cgroup").read_text("utf-8").splitlines()
    except OSError:
        return
    for _, controllers, group in (line.split(":", 2) for line in memberships):
        own = PurePosixPath(group.lstrip("/"))
        for folder in (own, *own.parents):
            if not controllers:
                yield root / "sys/fs/cgroup" / folder / "memory.max"
            elif "memory" in controllers.split(","):
                yield root / "sys/fs/cgroup/memory" / folder / "memory.limit_in_bytes"
