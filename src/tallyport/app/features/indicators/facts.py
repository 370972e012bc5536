"""All that a page or a report says about a tape, as JSON values with no personal data."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from typing import Any

from tallyport.app.features.indicators.privacy import without_tax_ids, without_values
from tallyport.app.features.indicators.tapes import Tape
from tallyport.app.store.blobs import derived_once
from tallyport.core.plain import Json

_STAMPED = ("digest", "figures", "previous", "settings", "exclusions", "waivers")


def facts_of(tape: Tape) -> Json:
    edition, earlier, said = tape.edition, tape.earlier(), tape.report()
    trend = tape.trend()
    bridge = None
    if earlier:
        bridge = _once(tape, tape.analysis.bridge, "bridge", earlier[-1].edition.digest)
    facts = {
        "client": edition.dataset.partner.title,
        "as_of": said["as_of"],
        "currency": said["currency"],
        "digest": edition.digest,
        "settings": dict(tape.settings),
        "figures": trend[-1] | {"bridge": bridge},
        "previous": trend[-2] if earlier else None,
        "trend": trend,
        "projects": projects_of(tape),
        "exclusions": [
            {
                "contract": " / ".join(exclusion["key"].values()),
                "person": exclusion["person"],
                "reason": without_tax_ids(exclusion["reason"]),
            }
            for exclusion in said["exclusions"]
        ],
        "waivers": [
            {"message": _message(one), "person": one["person"]}
            | {"reason": without_tax_ids(one["reason"])}
            for one in said["waivers"]
        ],
        "warnings": [_message(problem) for problem in said["warnings"]],
    }
    stamped = json.dumps([facts[name] for name in _STAMPED], sort_keys=True)
    return facts | {"stamp": hashlib.sha256(stamped.encode()).hexdigest()}


def projects_of(tape: Tape) -> list[Json]:
    projects: list[Json] = _once(tape, tape.analysis.by_project, "projects", tape.settings)
    return projects


def _once(tape: Tape, work_out: Callable[[], Any], *depends_on: object) -> Any:
    name = f"{tape.stored_name(*depends_on)}.json"
    return json.loads(derived_once(name, lambda: json.dumps(work_out()).encode()))


def _message(problem: Json) -> str:
    message = without_tax_ids(problem["message"])
    return without_values(message) if problem["field"] == "buyer_tax_id" else message
