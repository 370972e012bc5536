"""Checking the address that an admin types for a destination."""

from __future__ import annotations

from urllib.parse import SplitResult, urlsplit

from tallyport.core.errors import UsageError


def parse_address(text: str) -> SplitResult:
    try:
        parts = urlsplit(text)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or " " in text or not text.isprintable():
        raise UsageError("Give a whole address, starting with https://.")
    if "@" in parts.netloc:
        raise UsageError("An address is shown to people, so it cannot hold a name or password.")
    return parts
