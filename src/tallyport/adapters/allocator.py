"""Keeps glibc's allocator from holding on to memory. Other systems' need no telling."""

from __future__ import annotations

import ctypes
import platform

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
_LARGE_BUFFER = 1024 * 1024


def give_memory_back() -> None:
    """For a process that lives long, before it starts its threads."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # With an arena for each thread, it would keep several copies of the peak.
        mallopt(_ARENA_MAX, 1)
        # Page-sized buffers go straight back to the system instead of leaving holes.
        mallopt(_MMAP_THRESHOLD, _LARGE_BUFFER)
