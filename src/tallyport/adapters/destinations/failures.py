"""Telling a refusal of one request from a destination that would take none."""

from __future__ import annotations

# A firewall answers 403 or 406 to words that it dislikes, and a handler 500 to data that trips it.
_OF_ONE_REQUEST = frozenset({400, 403, 406, 409, 413, 415, 422, 500})


def is_about_the_parcel(status: int) -> bool:
    return status in _OF_ONE_REQUEST
