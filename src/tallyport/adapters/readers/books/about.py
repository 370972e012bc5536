"""What a stored book says about itself, which needs none of the table libraries."""

from __future__ import annotations

import io
import json
import zipfile

ABOUT = "book.json"


def count_sheets(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return len(json.loads(package.read(ABOUT))["sheets"])
