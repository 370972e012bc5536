"""Who is calling, and what they may reach."""

from __future__ import annotations

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from tallyport.app.actions.tokens import owner_of
from tallyport.app.store.models import User
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right


class BearerToken(HttpBearer):
    """Each route names its right here, so that it is checked before any input is looked at."""

    def __init__(self, right: Right) -> None:
        super().__init__()
        self.right = right

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if (user := owner_of(token, now=timezone.now())) is None:
            return None
        user.access.require(self.right)
        work = Work(user.name, clock=timezone.now, access=user.access)
        vars(request).update(user=user, access=user.access, work=work)
        return user
