"""The cards of an exported board, in that board's own words."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from tallyport.app.actions.boards.export import Export
from tallyport.app.actions.boards.guesses import says, without_period


@dataclass(frozen=True, slots=True)
class Entry:
    row: int
    outside_id: str
    title: str
    list: str
    partner: str
    members: tuple[str, ...]
    comments: tuple[str, ...]
    archived: bool
    finished: datetime | None


def entries_of(export: Export, columns: Mapping[str, int | None]) -> list[Entry]:
    """`columns` has the position of each use in the vocabulary, or None."""
    entries, namesakes = [], Counter[tuple[str, str]]()
    for number, row in export.rows.items():
        cell = {use: "" if at is None else row[at] for use, at in columns.items()}
        title = " ".join(cell["title"].split())
        partner = without_period(title) if columns["partner"] is None else cell["partner"]
        # With no id, a card is known by what stays the same when it moves to another list.
        namesakes[title, cell["partner"]] += 1
        identity = repr((title, cell["partner"], namesakes[title, cell["partner"]]))
        entries.append(
            Entry(
                row=number,
                outside_id=cell["id"][:200] or hashlib.sha256(identity.encode()).hexdigest()[:24],
                title=title[:300],
                list=cell["list"],
                partner=partner[:200],
                members=tuple(filter(None, map(str.strip, cell["members"].split(",")))),
                comments=tuple(filter(None, [cell["description"], cell["comments"]])),
                archived=says("yes", cell["archived"]),
                finished=_moment(cell["finished"]),
            )
        )
    return entries


def _moment(text: str) -> datetime | None:
    """Only the ISO form: 03/04 is not guessed at."""
    with suppress(ValueError):
        found = datetime.fromisoformat(text)
        if 2000 <= found.year < 3000:
            return found if found.tzinfo else found.replace(tzinfo=UTC)
    return None
