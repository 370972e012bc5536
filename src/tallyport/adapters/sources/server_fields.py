"""Kinds of value in the settings of mail and file servers."""

from __future__ import annotations

import ipaddress
import re
from typing import Annotated

from pydantic import AfterValidator

_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")


def ascii_name(name: str) -> str | None:
    """A host or domain name as it is sent; None if it is no such name."""
    try:
        encoded = name.encode("idna").decode().lower()
    except UnicodeError:
        return None
    return encoded if _NAME.fullmatch(encoded) else None


def _host(given: str) -> str:
    try:
        return str(ipaddress.ip_address(given.strip("[]")))
    except ValueError:
        if name := ascii_name(given):
            return name
    raise ValueError("Give the server's name alone, such as files.example.com.")


def _one_line(given: str) -> str:
    if re.search(r"[\x00-\x1f\x7f]", given):
        raise ValueError("Write it on one line, without control characters.")
    return given


Host = Annotated[str, AfterValidator(_host)]
Line = Annotated[str, AfterValidator(_one_line)]
