"""Tax numbers: their stored form, and Brazil's check digits."""

from __future__ import annotations

import numpy as np
import polars as pl

_CPF, _CNPJ = 11, 14
_WEIGHTS = {_CPF: np.arange(11, 1, -1), _CNPJ: np.array([6, 5, 4, 3, 2, 9, 8, 7, 6, 5, 4, 3, 2])}
OTHER_FORMS = (
    r"^([A-ZÑ&]{3,4}-?\d{6}-?[A-Z0-9]{3}|\d\d?\.\d{3}\.\d{3}-[\dKk]|\d{3}-\d\d-\d{4}|\d{8}-?[A-Z])$"
)
"""Mexico's RFC, Chile's RUT, the US SSN and Spain's DNI."""


def tidy_tax_ids(texts: pl.Series, *, country: str | None) -> pl.Series:
    bare = texts.str.to_uppercase().str.replace_all(r"[^\pL0-9]", "")
    padded = _padded(bare)
    if country is None:
        # With no country, the check digits say whether these are Brazilian numbers.
        digits = padded.filter(padded.str.contains(r"^\d+$"))
        country = "BR" if 2 * has_right_digits(digits).sum() > len(digits) else ""
    return padded if country == "BR" else bare


def _padded(bare: pl.Series) -> pl.Series:
    text = pl.col("text")
    width = pl.when(text.str.len_chars() <= _CPF).then(_CPF).otherwise(_CNPJ)
    padded = pl.when(text.str.contains(r"^[0-9]+$")).then(text.str.zfill(width)).otherwise(text)
    return pl.DataFrame({"text": bare}).select(padded).to_series()


def has_right_digits(ids: pl.Series) -> np.ndarray:
    """For stored ids. A CNPJ may have letters, which count by their character codes."""
    right = np.zeros(len(ids), bool)
    for length, weights in _WEIGHTS.items():
        fits = ids.str.contains(f"^[0-9A-Z]{{{length}}}$").fill_null(False)
        text = "".join(ids.filter(fits)).encode()
        digits = np.frombuffer(text, np.uint8).reshape(-1, length).astype(int) - ord("0")
        first, second = digits[:, :-2] @ weights[1:] % 11, digits[:, :-1] @ weights % 11
        expected = [np.where(rest < 2, 0, 11 - rest) for rest in (first, second)]
        right[fits.to_numpy()] = (np.transpose(expected) == digits[:, -2:]).all(axis=1)
    return right
