"""A file that is out to exhaust its reader, or merely odd, and what must become of it."""

from collections.abc import Callable
from dataclasses import dataclass

READ = "read"
"""In place of a refusal's code: the small table or flyer in it is read rightly."""
NOTHING = "no_records"
HELD = "needs_review"


@dataclass(frozen=True)
class Case:
    make: Callable[[], bytes]
    outcome: str
    pack: str = "tours"
    is_heavy: bool = False
    """It takes a gigabyte or many seconds, and so is left to the benchmark."""
