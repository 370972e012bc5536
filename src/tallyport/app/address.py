"""Where people open this installation, for links that leave it."""

from __future__ import annotations

import os


def site_address(own: str = "http://127.0.0.1:8000") -> str:
    return os.environ.get("TALLYPORT_URL", "").rstrip("/") or own
