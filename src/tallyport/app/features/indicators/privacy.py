"""Hiding tax ids, wherever in a tape they stand."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

import polars as pl

from tallyport.core.access import masked
from tallyport.packs.receivables.tax_ids import OTHER_FORMS

# A spreadsheet drops a number's leading zeros, so nine digits alone may be a CPF.
_SHAPES = re.compile(
    r"(?<!\d)(?:\w\w[. ]\w{3}[. ]\w{3}[/ ]\w{4}[- ]\d\d|\d{3}[. ]\d{3}[. ]\d{3}[-/ .]\d\d"
    r"|\d{8}/\d{4}-?\d\d|\d{9,14}(?:-\d\d)?(?![.,]\d\d?\b))(?!\d)"
    rf"|\b{OTHER_FORMS.strip('^$')}\b"
)
_WORD = re.compile(r"\w(?:[\w./&-]*\w)?")


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper().lstrip("0")


def without_tax_ids(text: str, known: Collection[str] = ()) -> str:
    """Masks what looks like one, and the `known` ones, given bare, however they are punctuated."""
    if bare(text) in known:
        return masked(text)
    text = _SHAPES.sub(lambda found: masked(found[0]), text)
    return _WORD.sub(lambda word: masked(word[0]) if bare(word[0]) in known else word[0], text)


def without_values(message: str) -> str:
    """For a problem about a tax id, which may quote one of any shape."""
    return _WORD.sub(
        lambda word: masked(word[0]) if sum(map(str.isdigit, word[0])) > 5 else word[0], message
    )


def masked_rows(rows: pl.DataFrame) -> pl.DataFrame:
    """A sole trader's name often ends in their tax id."""
    hidden: dict[str, Callable[[str], str]] = {
        "buyer_tax_id": masked,
        "buyer_name": without_tax_ids,
    }
    return rows.with_columns(
        pl.Series(name, [text and hide(text) for text in rows[name]], pl.String)
        for name, hide in hidden.items()
        if name in rows
    )
