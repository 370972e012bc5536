"""The parent's handle on one reading process: its pipes, its limits and its death."""

from __future__ import annotations

import itertools
import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from tallyport.adapters.readers.limits import MB
from tallyport.adapters.readers.messages import Reply, Request, receive, send

_CHILD = "tallyport.adapters.readers.child"
_WATCH_EVERY_SECONDS = 0.1
_SECONDS_TO_END = 2.0
_ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    # With an arena for each thread, glibc keeps several copies of the peak.
    "MALLOC_ARENA_MAX": "1",
    # In huge pages, detection takes a tenth less time.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
_THRIFTY = {"MALLOC_MMAP_THRESHOLD_": str(MB), "MALLOC_TRIM_THRESHOLD_": str(16 * MB)}
"""Page-sized buffers go straight back to the system instead of leaving holes."""
_ROOMY = {"MALLOC_MMAP_THRESHOLD_": str(32 * MB), "MALLOC_TRIM_THRESHOLD_": str(256 * MB)}
"""They are used again instead, which spares the system clearing new ones."""


class ProcessDiedError(Exception):
    """The process ended with a request open. The message says how."""


class TimeLimitError(ProcessDiedError):
    pass


class MemoryLimitError(ProcessDiedError):
    pass


class ReaderProcess:
    def __init__(
        self, *, workers: int, seconds: float, memory: int, warm: str, roomy: bool = False
    ) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._tickets = itertools.count()
        self._open: dict[int, queue.SimpleQueue[Reply | None]] = {}
        self._cause: str | None = None
        self._death = ProcessDiedError
        self._ended = threading.Event()
        environment = {**os.environ, **_ENVIRONMENT, **(_ROOMY if roomy else _THRIFTY)}
        # A plain interpreter, since multiprocessing would import the caller's script again.
        # Its own process group keeps the terminal's Ctrl-C from it, even while it starts.
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", _CHILD, str(workers), str(roomy), warm],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**environment, "PYTHONPATH": os.pathsep.join(_import_path())},
            process_group=0 if os.name == "posix" else None,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout
        threading.Thread(target=self._listen, daemon=True).start()
        threading.Thread(target=self._watch_memory, args=(memory,), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._cause is None and self._child.poll() is None

    def ask(self, request: Request) -> Reply:
        replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        with self._lock:
            if self._ended.is_set():
                raise self._death(self._cause)
            ticket = next(self._tickets)
            self._open[ticket] = replies
            with suppress(OSError):  # The listener reports the death behind a broken pipe.
                send(self._requests, ticket, request)
        try:
            while reply := replies.get(timeout=self._seconds):
                if reply.kind != "progress":
                    return reply
        except queue.Empty:
            cause = f"passed its time limit of {self._seconds:g} seconds for one page"
            self.stop(cause, TimeLimitError)
        finally:
            with self._lock:
                del self._open[ticket]
        raise self._death(self._cause)

    def stop(self, cause: str, death: type[ProcessDiedError] = ProcessDiedError) -> None:
        if self._cause is None:
            self._death, self._cause = death, cause
        # It has no handler, so this ends it as quickly, but a coverage tool can save its data.
        self._child.terminate()
        if not self._ended.wait(_SECONDS_TO_END):
            self._child.kill()
            self._ended.wait()

    def _listen(self) -> None:
        for ticket, reply in receive(self._replies):
            if replies := self._open.get(ticket):
                replies.put(reply)
        code = self._child.wait()
        with self._lock:
            self._cause = self._cause or _describe_exit(code)
            for pipe in (self._replies, self._requests):
                with suppress(OSError):
                    pipe.close()
            self._ended.set()
            for replies in self._open.values():
                replies.put(None)

    def _watch_memory(self, limit: int) -> None:
        with suppress(psutil.Error):
            watched = psutil.Process(self._child.pid)
            while not self._ended.wait(_WATCH_EVERY_SECONDS):
                # In a virtual environment on Windows, the child only launches the interpreter.
                launched = watched.children() if os.name == "nt" else []
                if sum(one.memory_info().rss for one in (watched, *launched)) > limit:
                    self.stop(f"passed its memory limit of {limit // MB:,} MB", MemoryLimitError)


def _import_path() -> list[str]:
    """The child imports what the parent would, but nothing that lies beside the user's script."""
    return [entry for entry in sys.path[0 if sys.flags.safe_path else 1 :] if entry]


def _describe_exit(code: int) -> str:
    if code < 0:
        return f"crashed or was killed ({signal.strsignal(-code)})"
    return f"stopped with exit code {code}"
