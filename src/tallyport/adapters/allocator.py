"""Keeps Python and glibc's allocator from holding on to memory that is no longer used."""

from __future__ import annotations

import ctypes
import gc
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
_YOUNG_OBJECTS = 2000
"""A short command collects garbage far less often, and its oldest never."""
_LARGE_BUFFER = 1024 * 1024


def give_memory_back() -> None:
    """For a process that lives long, before it starts its threads."""
    gc.set_threshold(_YOUNG_OBJECTS)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # With an arena for each thread, it would keep several copies of the peak.
        mallopt(_ARENA_MAX, 1)
        # Page-sized buffers go straight back to the system instead of leaving holes.
        mallopt(_MMAP_THRESHOLD, _LARGE_BUFFER)
