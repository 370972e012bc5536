"""Commands that run until they are stopped."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NoReturn

from tallyport.app.queue.service import Service
from tallyport.app.store.sessions import MisfitError, release_connection
from tallyport.core.printable import printable

_MISFIT = 2


def stay(
    service: Service, *, started: Callable[[], object], stopping: Callable[[], object] = bool
) -> NoReturn:
    """After SIGTERM the work in flight has a few seconds to end. Ctrl-C waits for nothing."""
    # Unlike an Event, it is safe to use from a signal handler.
    signals: SimpleQueue[int] = SimpleQueue()
    signal.signal(signal.SIGTERM, lambda number, _: signals.put(number))
    with service:
        started()
        release_connection()
        while not service.misfit:
            with suppress(Empty):
                signals.get(timeout=0.2)
                break
        service.wind_down()
        stopping()
    _leave(service.misfit)


def _leave(misfit: MisfitError | None) -> NoReturn:
    if misfit:
        print(f"tallyport: {printable(str(misfit))}", file=sys.stderr, flush=True)
    sys.stdout.flush()
    # A normal exit would wait for whatever outlasted its seconds; another worker takes that up.
    os._exit(_MISFIT if misfit else 0)
