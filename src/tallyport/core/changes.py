"""The ways in which a published record can change."""

from __future__ import annotations

from enum import StrEnum, auto


class ChangeKind(StrEnum):
    NEW = auto()
    PRICE_UP = auto()
    PRICE_DOWN = auto()
    DATES_ADDED = auto()
    DATES_REMOVED = auto()
    SOLD_OUT = auto()
    INCLUSIONS_CHANGED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()


class Cause(StrEnum):
    FILE = auto()
    """The partner sent one, or took one away."""
    NEWS = auto()
    CORRECTION = auto()
    """What was published had been misread: the offer itself did not change."""
    TIME = auto()
