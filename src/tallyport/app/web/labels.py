"""The words for states, roles and other names that are stored as codes."""

from __future__ import annotations

from django.utils.translation import gettext, gettext_noop

_LABELS = {
    "admin": gettext_noop("Admin"),
    "data_team": gettext_noop("Data team"),
    "analyst": gettext_noop("Analyst"),
    "leadership": gettext_noop("Leadership"),
    "received": gettext_noop("Reading"),
    "extracted": gettext_noop("Reading"),
    "awaiting_pages": gettext_noop("Reading"),
    "normalized": gettext_noop("Checking"),
    "validated": gettext_noop("Checking"),
}


def label(code: str) -> str:
    """Any other code is its own words, as a pack's fields and phases are."""
    words = _LABELS.get(code) or code.replace("_", " ")
    return gettext(words[:1].upper() + words[1:]) if words else ""
