"""Numbers that a page sends back: ids, revisions and counts."""

from __future__ import annotations

import re

from django.http import HttpRequest
from django.utils.translation import gettext as _

from tallyport.core.errors import UsageError


def whole_number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,9}", text) else None


def required_number(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise garbled()
    return number


def posted_number(request: HttpRequest, name: str) -> int:
    return required_number(request.POST.get(name, ""))


def garbled() -> UsageError:
    """For what none of our pages would send."""
    return UsageError(_("That did not work. Reload the page and try again."))
