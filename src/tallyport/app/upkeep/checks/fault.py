from __future__ import annotations

from typing import NamedTuple


class Fault(NamedTuple):
    code: str
    subject: str
    """An id, or a blob's name."""
    message: str
