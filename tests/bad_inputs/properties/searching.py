"""How hard the property tests search, and the scraps that they build text from."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

_TIMES = int(os.environ.get("TALLYPORT_FUZZ", "0"))


def tries(count):
    """The same few examples in every run. TALLYPORT_FUZZ=N tries N times as many, at random."""
    return settings(
        max_examples=count * max(1, _TIMES),
        derandomize=not _TIMES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def scraps(text):
    return text.split(" ")


def strung(choices, *, most, gaps=("", " ", " ")):
    """Text made of scraps, some of which run together."""
    piece = st.sampled_from([scrap + gap for scrap in choices for gap in gaps])
    return st.lists(piece, max_size=most).map("".join)


# Digits that are not 0-9, letters that change length with their case, and other surprises.
ODD = [*"²½①٣５İßǅﬁ\u0301\u200b\u202e😀\\*[(?%'\"", "9" * 30, "1e999", "NaN", "-0", "0000"]
FIGURES = [
    *scraps("P $ USD R$ € Rp JT K % + - / , . : ( ) 0 00 1 5 12 29 31 99 1.5"),
    *scraps("34,800 1.000,10 25.00"),
    *scraps("2030 '30 9999 0001 FEB DEC JAN Oct de to Mon 02/30/2030 29/02 2030-10-05 31/12/9999"),
    *ODD,
]
