"""Keeping text as text. WordPress runs [shortcodes], and embeds what a bare address leads to."""

from __future__ import annotations

import re
from html import escape

_ACTIVE = str.maketrans({"[": "&#091;", "]": "&#093;"})
_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")


def inert(text: str) -> str:
    """For a title or an excerpt, which WordPress takes as HTML."""
    return _defused(escape(text, quote=False))


def content(markup: str, *, label: str) -> str:
    """As one HTML block, which the editor leaves as it is. `label` is how the post is found."""
    whole = f'<div class="tallyport {label}">{markup.translate(_ACTIVE)}</div>'
    whole = _BETWEEN_TAGS.sub(lambda text: _defused(text[0]), whole)
    return f"<!-- wp:html -->\n{whole}\n<!-- /wp:html -->"


def _defused(escaped: str) -> str:
    return escaped.translate(_ACTIVE).replace("://", "&#058;//")
