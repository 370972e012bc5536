"""JSON Lines: one whole record a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

# JSON allows these bare, but terminals obey them and some readers break lines at them.
_UNSAFE = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def escape(text: str) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def to_json(value: Any) -> str:
    return escape(json.dumps(value, ensure_ascii=False))


def write_records(rows: Iterable[dict[str, Any]], stream: BinaryIO) -> None:
    for row in rows:
        stream.write(f"{to_json(row)}\n".encode())
