"""Telling a slip of OCR from other words."""

from __future__ import annotations

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from tallyport.core.text import squash, words_of

_LOOK_ALIKES = str.maketrans("01l58", "oiisb")
_SHORT_WORD = 3
_LETTERS_A_SLIP = 12
_MOST_JOINED = 3


def shape(text: str) -> str:
    """Equal for texts that differ only in spacing and in characters that look alike."""
    return squash(text).translate(_LOOK_ALIKES)


def reads_alike(one: str, other: str) -> bool:
    """A letter may be lost or changed here and there, but no figure and no short word."""
    if shape(one) == shape(other):
        return True
    first, second = shape(one), shape(other)
    most = 1 + min(len(first), len(second)) // _LETTERS_A_SLIP
    if Levenshtein.distance(first, second, score_cutoff=most) > most:
        return False
    firm, other_firm, last = _firm_places(one), _firm_places(other), -2
    for slip in Levenshtein.editops(first, second):
        if (
            slip.src_pos - last < 2
            or (slip.tag != "insert" and firm[slip.src_pos])
            or (slip.tag != "delete" and other_firm[slip.dest_pos])
        ):
            return False
        last = slip.src_pos
    return True


def unmatched(old: Sequence[str], new: Sequence[str]) -> tuple[list[str], list[str]]:
    """The items of each list that the other lacks. A line break may have split an item."""
    gone, come = list(old), list(new)
    for joined in range(1, _MOST_JOINED + 1):
        _strike_out(gone, come, joined=joined)
        _strike_out(come, gone, joined=joined)
    return gone, come


def _strike_out(items: list[str], others: list[str], *, joined: int) -> None:
    for item in list(items):
        for start in range(len(others) - joined + 1):
            if reads_alike(item, " ".join(others[start : start + joined])):
                items.remove(item)
                del others[start : start + joined]
                break


def _firm_places(text: str) -> list[bool]:
    return [len(word) <= _SHORT_WORD or not word.isalpha() for word in words_of(text) for _ in word]
