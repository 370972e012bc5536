"""Who is at the keyboard."""

from __future__ import annotations

import getpass

from django.utils import timezone

from tallyport.app.store.transitions import Work
from tallyport.core.printable import one_line


def person_at_work(name: str | None = None) -> Work:
    try:
        name = name or getpass.getuser()
    except (ImportError, KeyError, OSError):
        # A container's user often has no name.
        name = "a person"
    return Work(one_line(name), clock=timezone.now)
