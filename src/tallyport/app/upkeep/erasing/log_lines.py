"""Blanking the lines of the log that may quote what was removed."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any

from tallyport.app.home import home_path
from tallyport.app.store import models
from tallyport.app.store.models.base import Identified

_SUBJECTS: tuple[type[Identified], ...] = (
    models.Delivery,
    models.File,
    models.Record,
    models.Version,
    models.Dataset,
    models.Edition,
    models.Lesson,
    models.Source,
)
_BLANK = b'{"event": "erased"}'


def blank_log_lines(*, before: datetime | None, of_unknown_subjects: bool) -> None:
    """In place and at the same length, so that other processes can go on adding lines.

    `of_unknown_subjects` adds errors and the like, which do not say whose words they quote.
    """
    kinds = {kind.prefix: kind for kind in _SUBJECTS}

    @cache
    def exists(prefix: str, pk: int) -> bool:
        return kinds[prefix]._base_manager.filter(pk=pk).exists()

    @cache
    def is_partner(slug: str) -> bool:
        return models.Partner.objects.filter(slug=slug).exists()

    def must_go(line: dict[str, Any]) -> bool:
        if before and datetime.fromisoformat(line["timestamp"]) < before:
            return True
        prefix, _, pk = str(line.get("subject", "")).partition("_")
        if prefix in kinds:
            return not exists(prefix, int(pk))
        if "partner" in line:
            return not is_partner(str(line["partner"]))
        return of_unknown_subjects and (line["level"] != "info" or "name" in line)

    for path in (home_path() / "logs").glob("tallyport.jsonl*"):
        with suppress(FileNotFoundError), path.open("rb") as old, path.open("r+b") as new:
            at = 0
            for line in old:
                length = len(line.rstrip(b"\r\n"))
                try:
                    goes = not line.startswith(_BLANK) and must_go(json.loads(line))
                except (ValueError, LookupError, TypeError, AttributeError):
                    goes = True
                if goes:
                    new.seek(at)
                    new.write((_BLANK if length >= len(_BLANK) else b"").ljust(length))
                at += len(line)
            new.flush()
            os.fsync(new.fileno())
