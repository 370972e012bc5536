"""Where people open this installation, for links that leave it."""

from __future__ import annotations

import os

_own = "http://127.0.0.1:8000"


def site_address(own: str | None = None) -> str:
    return os.environ.get("TALLYPORT_URL", "").rstrip("/") or own or _own


def serve_at(address: str) -> None:
    """A server on another port makes links to itself."""
    global _own
    _own = address
