"""A person's API tokens. A token can do what its owner can do at the time of use."""

from __future__ import annotations

from datetime import datetime

from tallyport.app.store.models import ApiToken, User
from tallyport.app.store.secrets import issue, live, recognise
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right


def make_token(owner: User, name: str, *, work: Work) -> str:
    work.access.require(Right.SEE)
    return issue(ApiToken, now=work.clock(), user=owner, name=name)


def revoke_token(owner: User, token_id: int, *, work: Work) -> None:
    work.access.require(Right.SEE)
    now = work.clock()
    live(ApiToken, now=now).filter(user=owner, pk=token_id).update(ends_at=now)


def owner_of(token: str, *, now: datetime) -> User | None:
    found = recognise(ApiToken, token, now=now)
    return found.user if found and found.user.is_active else None
