"""Keeps Python and glibc's allocator from holding on to memory that is no longer used."""

from __future__ import annotations

import ctypes
import gc
import platform
from functools import cache

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
_YOUNG_OBJECTS = 2000
"""A short command collects garbage far less often, and its oldest never."""
_LARGE_BUFFER = 1024 * 1024


def give_memory_back() -> None:
    """For a process that lives long, before it starts its threads."""
    gc.set_threshold(_YOUNG_OBJECTS)
    if glibc := _glibc():
        # With an arena for each thread, it would keep several copies of the peak.
        glibc.mallopt(_ARENA_MAX, 1)
        # Page-sized buffers go straight back to the system instead of leaving holes.
        glibc.mallopt(_MMAP_THRESHOLD, _LARGE_BUFFER)


def trim_heap() -> None:
    """Hand back the holes that many small buffers have left."""
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
