"""Raising and clearing alerts, and how long to wait after a failure."""

from __future__ import annotations

from datetime import datetime, timedelta

from tallyport.app.store.models import Alert

_FIRST_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(hours=4)


def raise_alert(
    about: str, *, title: str, message: str, path: str, partner_id: int | None = None, now: datetime
) -> None:
    """One that is open already keeps its time, and takes the latest message."""
    said = {"title": title, "message": message, "path": path, "partner_id": partner_id}
    Alert.objects.update_or_create(
        about=about, cleared_at=None, defaults=said, create_defaults=said | {"raised_at": now}
    )


def clear_alert(about: str, *, now: datetime) -> None:
    Alert.objects.filter(about=about, cleared_at=None).update(cleared_at=now)


def backoff(failures: int, *, asked: float | None = None) -> timedelta:
    """`asked` is the pause in seconds that the other side wanted."""
    wait = max(_FIRST_WAIT * (1 << min(failures - 1, 10)), timedelta(seconds=min(asked or 0, 1e6)))
    return min(wait, _LONGEST_WAIT)
