"""The answers for a document's chunks, joined into its records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tallyport.core.printable import is_empty, show_value
from tallyport.core.schema import FieldSpec, Schema
from tallyport.core.text import are_same, squash, words_of
from tallyport.documents.claims.chunks import Chunk
from tallyport.documents.claims.shapes import Said


@dataclass(frozen=True, slots=True)
class Answered:
    chunk: Chunk
    records: list[Said]
    continues: bool | None
    """Whether the model takes the first record to have begun earlier. None if it did not say."""


def merged(answers: Sequence[Answered], schema: Schema) -> list[Said]:
    records: list[Said] = []
    for answer in answers:
        printed = _spaced(answer.chunk.text)
        fresh = [one for one in answer.records if not all(map(is_empty, one.values.values()))]
        # A model may repeat whole records from the earlier text that it was shown.
        while fresh and any(_is_echo(fresh[0], known, printed) for known in records[-20:]):
            del fresh[0]
        if records and fresh and _goes_on(records[-1], fresh[0], answer, schema):
            _extend(records[-1], fresh.pop(0), printed, schema)
        records += fresh
    return records


def _is_echo(new: Said, known: Said, printed: str) -> bool:
    given = {name: value for name, value in new.values.items() if not is_empty(value)}
    same = all(
        all(item in known.values[name] for item in value)
        if isinstance(value, list)
        else known.values[name] == value
        for name, value in given.items()
    )
    return same and not new.strays and not _is_printed(given, printed)


def _goes_on(last: Said, first: Said, answer: Answered, schema: Schema) -> bool:
    """What names a record outweighs what the model says."""
    required = [name for name, spec in schema.fields.items() if spec.required and not spec.is_list]
    naming = schema.key or [name for name in required if schema.fields[name].type == "text"][:1]
    both = [
        name
        for name, spec in schema.fields.items()
        if not (spec.is_list or is_empty(last.values[name]) or is_empty(first.values[name]))
    ]
    differing = {name for name in both if not are_same(last.values[name], first.values[name])}
    if differing.intersection(naming):
        return False
    if answer.continues or (naming and all(is_empty(first.values[name]) for name in naming)):
        return True
    return not differing and (answer.continues is None or bool(naming and set(naming) <= set(both)))


def _extend(record: Said, rest: Said, printed: str, schema: Schema) -> None:
    record.strays += rest.strays
    for name, spec in schema.fields.items():
        old, new = record.values[name], rest.values[name]
        if spec.is_list:
            record.values[name] = _joined(old, new, spec, printed)
        elif is_empty(old):
            record.values[name] = new
        elif not (is_empty(new) or are_same(old, new)):
            record.strays.append((name, show_value(new)))


def _joined(old: list[Any], new: list[Any], spec: FieldSpec, printed: str) -> list[Any]:
    """An item that comes again counts again only if it is a row that this chunk prints too."""
    is_rows = spec.type == "rows"
    fresh = [one for one in new if one not in old or (is_rows and _is_printed(one, printed))]
    if is_rows and old and fresh and (row := _one_row(old[-1], fresh[0], spec, printed)):
        return [*old[:-1], row, *fresh[1:]]
    return old + fresh


def _one_row(
    head: dict[str, Any], tail: dict[str, Any], spec: FieldSpec, printed: str
) -> dict[str, Any] | None:
    """The row that the cut went through, if these are its two ends."""
    required = {name: head[name] for name, cell in spec.fields.items() if cell.required}
    if not required or _is_printed(required, printed):
        return None
    row = dict(head)
    for name, cell in spec.fields.items():
        if is_empty(head[name]):
            row[name] = tail[name]
        elif not (is_empty(tail[name]) or are_same(head[name], tail[name])):
            if cell.type != "text" or cell.required or cell.many:
                return None
            is_whole = squash(head[name]) in squash(tail[name])
            row[name] = tail[name] if is_whole else f"{head[name]} {tail[name]}"
    return row


def _is_printed(value: Any, printed: str) -> bool:
    """By its longest text, since numbers and dates are printed in other forms."""
    longest = max(_texts(value), key=len, default="")
    return len(longest.strip()) > 2 and longest in printed


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield _spaced(value)
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
