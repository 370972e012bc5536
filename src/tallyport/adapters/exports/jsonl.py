"""JSON Lines: one whole record a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from tallyport.core.schema import Schema

# JSON allows these bare, but terminals obey them and some readers break lines at them.
_UNSAFE = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def to_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def write(rows: Iterable[dict[str, Any]], *, schema: Schema, stream: BinaryIO) -> None:
    for row in rows:
        stream.write(f"{to_json(row)}\n".encode())
