"""What the frame around every page shows."""

from __future__ import annotations

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from tallyport.app.reports.connections import open_alerts
from tallyport.app.store.confirming import awaiting_reconfirmation
from tallyport.app.store.models import File, User
from tallyport.app.store.places import open_mentions
from tallyport.app.store.reach import within_reach
from tallyport.core.access import Right
from tallyport.core.states import FileState


def frame(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if not isinstance(user, User):
        return {}
    files = within_reach(user.access, File.objects.all(), "delivery__partner")
    held = files.filter(state=FileState.NEEDS_REVIEW)
    due = within_reach(user.access, awaiting_reconfirmation(timezone.now()))
    unseen = within_reach(user.access, user.notices.filter(seen_at=None), "delivery__partner")
    alerts = open_alerts(user.access)
    return {
        "me": user,
        "may": {right.value: user.access.allows(right) for right in Right},
        # Called only by a template that shows them.
        "held_count": lambda: held.count() + due.count(),
        "unseen_count": lambda: unseen.count() + alerts.count(),
        "open_name_count": lambda: open_mentions(user.access).values("key").distinct().count(),
        "open_alerts": alerts,
    }
