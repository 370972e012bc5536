"""The --partner filter."""

from __future__ import annotations

import sys

from tallyport.app.store.models import Partner
from tallyport.core.senders import parse_slug


def partner_filter(text: str | None) -> str | None:
    """A partner that has sent nothing has no records. That is no error, but may be a slip."""
    if text is None:
        return None
    slug = parse_slug(text)
    if not Partner.objects.filter(slug=slug).exists():
        print(f'tallyport: Nothing has been received from "{slug}".', file=sys.stderr)
    return slug
