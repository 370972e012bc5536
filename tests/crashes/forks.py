"""Starting commands by forking from a parent that has done the importing.

Imports take most of a short command's time, and thousands of commands are run here.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

from tests.line.drivers import ROOT, Result, wait_until

KILLED = -signal.SIGKILL


class Fork:
    """One at a time for a parent."""

    def __init__(self, parent, folder):
        self._parent, self._folder = parent, folder
        self.pid = int(parent.stdout.readline())

    @property
    def has_ended(self):
        return (self._folder / "status").exists()

    @property
    def is_stopped(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.pid).status() == psutil.STATUS_STOPPED
        return False

    def resume(self):
        os.kill(self.pid, signal.SIGCONT)

    def kill(self):
        if not self.has_ended:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def finish(self):
        try:
            wait_until(lambda: self.has_ended)
        finally:
            self.kill()
            status = int(self._parent.stdout.readline())
        out, err = ((self._folder / name).read_bytes() for name in ("out", "err"))
        return Result(status, out, err.decode())


@contextmanager
def forks(folder, env):
    """Gives a function that takes what `tests.crashes.parent.obey` does, and starts a `Fork`."""

    def start(**order):
        (folder / "status").unlink(missing_ok=True)
        for name in ("out", "err"):
            (folder / name).write_bytes(b"")
        print(json.dumps(order, default=str), file=parent.stdin, flush=True)
        started[:] = [Fork(parent, folder)]
        return started[0]

    started = []
    command = [sys.executable, "-m", "tests.crashes.parent", folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, cwd=ROOT, **pipes) as parent:
        assert parent.stdout.readline(), "the parent could not import the product"
        try:
            yield start
        finally:
            for fork in started:
                fork.kill()
