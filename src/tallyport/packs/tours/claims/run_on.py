"""A price that some readings join to the figures beside it, such as a tax in small raised type."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tallyport.core.draft import Draft

_TERMS = ("price_from", "currency", "price_basis")
_FIGURES = re.compile(r"\d[\d.,]*\d")


def is_only_run_on(draft: Draft, looks: Sequence[Draft]) -> bool:
    """Whether two crops give the draft's price, and the others that and more digits.

    One more digit may be one that the two lost, and a separator makes it another number.
    """
    ours, crops, tails = _as_printed(draft), set(), []
    for look in looks:
        codes = {doubt.code for doubt in look.doubts if doubt.field == "price_from"}
        is_same = all(look.values.get(name) == draft.values.get(name) for name in _TERMS)
        if is_same and codes <= {"readings_differ"}:
            crops.add(tuple(look.evidence["price_from"]))
        elif "implausible_price" in codes and _as_printed(look).startswith(ours):
            tails.append(_as_printed(look).removeprefix(ours))
        else:
            return False
    is_run_on = all(map(str.isdigit, tails)) and any(len(tail) > 1 for tail in tails)
    return bool(ours) and len(crops) > 1 and is_run_on


def _as_printed(draft: Draft) -> str:
    places = draft.evidence.get("price_from")
    figures = _FIGURES.search(places[0].text) if places else None
    return figures[0] if figures else ""
