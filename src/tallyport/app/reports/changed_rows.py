"""Each row that an edition of a keyed table changed, as JSON values."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from tallyport.app.reports.row_changes import Reissue, publications
from tallyport.core.plain import Json
from tallyport.core.printable import show_value
from tallyport.core.schema import Schema


def row_changes(packs: list[str], *, since: datetime, partner: str | None) -> Iterator[Json]:
    events = publications(packs).filter(at__gte=since)
    for event in events.filter(edition__dataset__partner__slug=partner) if partner else events:
        assert event.edition
        for row in _rows(Reissue(event.edition)):
            yield row | {"at": event.at.astimezone(since.tzinfo).isoformat(timespec="seconds")}


def _rows(reissue: Reissue) -> Iterator[Json]:
    from tallyport.tables.differences import changed_rows

    schema, dataset = reissue.schema, reissue.edition.dataset
    if not schema.key or reissue.differences is None or reissue.before is None:
        return
    prices = [name for name, spec in schema.fields.items() if spec.type == "money"]
    for row in changed_rows(reissue.differences, schema):
        key = {name: row.values[name] for name in schema.key}
        keys = ("" if part is None else show_value(part) for part in key.values())
        each = [
            f"{name} {show_value(old)} → {show_value(row.values[name])}"
            + (f" ({percent:+}%)" if (percent := row.percent(name)) else "")
            for name, old in row.before.items()
        ] or [f"{name} {show_value(row.values[name])}" for name in prices[:1]]
        data = _plain(row.values, schema)
        yield {
            "id": "/".join([dataset.ref, *keys]),
            "version": reissue.edition.ref,
            "partner": dataset.partner.slug,
            "pack": dataset.pack,
            "summary": _summary(row.values, schema),
            "kind": row.kind.value,
            "cause": "file",
            "details": {
                "key": {name: data[name] for name in key},
                "data": data,
                "before": _plain(row.before, schema),
                "currency": reissue.edition.currency or None,
                "file": reissue.name,
                "compared_with": reissue.before.name,
            },
            "description": ": ".join(filter(None, [row.kind.capitalize(), "; ".join(each)])),
        }


def _plain(values: dict[str, Any], schema: Schema) -> Json:
    """A row from before the pack was edited may no longer fit it, so it is not validated."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        return value if isinstance(value, str | int | None) else show_value(value)

    return {name: plain(values[name]) for name in schema.fields if name in values}


def _summary(values: dict[str, Any], schema: Schema) -> str:
    texts = (n for n, spec in schema.fields.items() if spec.type == "text" and n not in schema.key)
    return show_value(values[next(texts, schema.key[0])])
