"""When a printed travel period is over."""

from __future__ import annotations

from calendar import monthrange
from datetime import date

from tallyport.core.text import fold
from tallyport.documents.date_tokens import MONTH, NUMERIC, OTHER, RANGE, YEAR, tokenize


def end_of(period: str | None) -> date | None:
    """The end of the last month that it names; None if it has no year, or may be open-ended."""
    ends = [_end_of_part(part) for part in (period or "").split(";")]
    return None if None in ends else max(end for end in ends if end)


def _end_of_part(text: str) -> date | None:
    tokens = list(tokenize(fold(text), frozenset()))
    kinds = {token.kind for token in tokens}
    # "From March 2030" and "2030 onwards" have no end.
    if not tokens or (OTHER in kinds and RANGE not in kinds):
        return None
    *before, last = tokens
    if last.kind == YEAR:
        # A word that was not understood may be a later month.
        named = [token for token in before if token.kind in (MONTH, YEAR, OTHER)]
        year, month = last.number, named[-1].number if named and named[-1].kind == MONTH else 12
    elif last.kind == NUMERIC and len(last.numbers) == 3 and 2000 < max(last.numbers) < 2100:
        first, second, _ = last.numbers
        # Day and month may be either way round: take the later reading.
        months = [second] if first > 12 else [one for one in (first, second) if one <= 12]
        year, month = max(last.numbers), max(months)
    else:
        return None
    return date(year, month, monthrange(year, month)[1]) if 1 <= month <= 12 else None
