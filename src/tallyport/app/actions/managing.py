"""What the actions that change the home's set-up share."""

from __future__ import annotations

import hashlib
import json

from django.utils.translation import gettext as _

from tallyport.core.access import Access, ForbiddenError, Right
from tallyport.core.problems import RefusedError


def require_manager(access: Access) -> None:
    if not access.manages_everything:
        raise ForbiddenError(Right.MANAGE)


def fingerprint(values: object) -> str:
    """Settings have no revision number, so a form carries this of the values that it showed."""
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:20]


def require_unchanged(values: object, *, seen: str) -> None:
    if fingerprint(values) != seen:
        message = _("Someone else has just changed this. Look at it again, then make your change.")
        raise RefusedError("changed_meanwhile", message)
