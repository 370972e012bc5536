"""Keeps all threads' calls to one provider within its limits."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from tallyport.adapters.models.providers import Limits

LONGEST_PAUSE = 60
"""Seconds. A call that is told to wait longer gives up, so that its job can be put off."""
_MINUTE = 60


class ClosedError(Exception):
    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds
        """What is left of a long pause, or None for an outage."""


class Gate:
    processes: ClassVar[int] = 1
    """How many use the same accounts. Each keeps to an equal share of the limits."""

    def __init__(self, limits: Limits, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._limits = limits
        self._clock = clock
        self._changed = threading.Condition()
        self._width = limits.at_once
        self._inside = 0
        self._starts: deque[float] = deque(maxlen=limits.per_minute)
        self._opens_at = 0.0
        self._outages = 0
        self.answers = 0
        self.is_down = False
        """A call has used up its tries, and none has been answered since it began."""

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits until a call may start. Raises ClosedError when waiting is of no use."""
        with self._changed:
            outages = self._outages
            while (wait := self.wait()) != 0:
                self._changed.wait(wait)
                if self._outages != outages:
                    raise ClosedError(None)
            self._inside += 1
            self._starts.append(self._clock())
        try:
            yield
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify_all()

    def wait(self) -> float | None:
        """Seconds until the next call may start, or None if another has to end first."""
        now = self._clock()
        pause = self._opens_at - now
        if pause > LONGEST_PAUSE:
            raise ClosedError(pause)
        if len(self._starts) >= (per_minute := self._share(self._limits.per_minute)):
            pause = max(pause, self._starts[-per_minute] + _MINUTE - now)
        if pause > 0:
            return pause
        return 0 if self._inside < self._share(self._width) else None

    def _share(self, limit: int) -> int:
        return max(1, limit // self.processes)

    def pause(self, seconds: float) -> None:
        with self._changed:
            self._opens_at = max(self._opens_at, self._clock() + seconds)
            self._changed.notify_all()

    def narrow(self) -> None:
        """The provider cannot keep up, so fewer calls go at once until it answers again."""
        with self._changed:
            self._width = max(1, self._width // 2)

    def give_up(self) -> None:
        """Sends away the calls that are waiting, each of which would only time out in its turn."""
        with self._changed:
            self.is_down = True
            self._outages += 1
            self._changed.notify_all()

    def answered(self) -> None:
        with self._changed:
            self.answers += 1
            self.is_down = False
            self._width = min(self._limits.at_once, self._width + 1)
            self._changed.notify_all()
