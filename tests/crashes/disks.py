"""A disk that can be filled and cleared again."""

import errno
import subprocess
from contextlib import contextmanager

import psutil

_NO_FILE_BEYOND = 2048
"""Room for what a command prints, and for little else."""


@contextmanager
def small_disk(folder):
    """Gives a context manager that takes a process id, and keeps the disk full for that process.

    It is a real file system where mounting one is permitted, and otherwise a limit on file sizes.
    """
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        yield limited
        return
    try:
        yield lambda _pid: _filled(folder / "ballast")
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def _filled(ballast):
    with ballast.open("wb", buffering=0) as stream:
        try:
            while stream.write(bytes(1 << 16)):
                pass
        except OSError as error:
            assert error.errno == errno.ENOSPC
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def limited(pid):
    process = psutil.Process(pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (_NO_FILE_BEYOND, hard))
    try:
        yield
    finally:
        if process.is_running():
            process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
