"""How a partner and its country are named."""

from __future__ import annotations

import re

from babel import Locale

from tallyport.core.errors import UsageError

# The territory list also holds groupings and placeholders.
_NOT_COUNTRIES = frozenset({"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"})


def parse_slug(text: str) -> str:
    slug = text.strip().lower()
    if not re.fullmatch(r"[^\W_][\w.-]{0,99}", slug):
        raise UsageError(
            f'"{text}" cannot name a partner. '
            "Use up to 100 letters, digits, dots, hyphens and underscores, such as sun-tours."
        )
    return slug


def parse_country(text: str) -> str:
    code = text.strip().upper()
    if not code.isalpha() or code in _NOT_COUNTRIES or code not in Locale("en").territories:
        raise UsageError(f'"{text}" is not a country. Give its ISO alpha-2 code, such as PH.')
    return code
