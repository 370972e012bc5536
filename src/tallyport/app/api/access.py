"""Who is calling, and what they may reach."""

from __future__ import annotations

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from tallyport.app.store.models import ApiToken, User
from tallyport.app.store.secrets import recognise
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right


class BearerToken(HttpBearer):
    """Each route names its right here, so that it is checked before any input is looked at."""

    def __init__(self, right: Right) -> None:
        super().__init__()
        self.right = right

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = recognise(ApiToken, token, now=timezone.now())
        if found is None or not found.user.is_active:
            return None
        user = found.user
        user.access.require(self.right)
        work = Work(user.name, clock=timezone.now, access=user.access)
        vars(request).update(user=user, access=user.access, work=work)
        return user
