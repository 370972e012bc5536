"""Values and untrusted text as a person reads them."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any

# Control characters drive a terminal, bidirectional overrides reorder what follows them,
# and the surrogates that stand for a file name's undecodable bytes cannot be encoded.
UNSAFE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
_UNSAFE = re.compile(UNSAFE + r"|[\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return re.sub(r"[\t\n]", " ", printable(text))


def is_empty(value: Any) -> bool:
    return value is None or value in ("", [])


def show_value(value: Any) -> str:
    if is_empty(value):
        return "(empty)"
    if isinstance(value, list):
        return "; ".join(map(show_value, value))
    if isinstance(value, dict):
        cells = ((key, cell) for key, cell in value.items() if not is_empty(cell))
        return ", ".join(f"{key} {show_value(cell)}" for key, cell in cells)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
