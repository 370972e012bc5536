"""Links that sign a person in once, which is how anyone gets their first password."""

from __future__ import annotations

from datetime import datetime, timedelta

from tallyport.app.actions.managing import require_manager
from tallyport.app.store.models import SignInLink, User
from tallyport.app.store.secrets import issue, live, recognise
from tallyport.app.store.transitions import Work
from tallyport.core.access import Role

VALID_FOR = timedelta(days=3)


def sign_in_link(user: User, *, work: Work) -> str:
    """The link's path. Earlier links of that person stop working."""
    require_manager(work.access)
    now = work.clock()
    live(SignInLink, now=now).filter(user=user).update(ends_at=now)
    return f"/sign-in/{issue(SignInLink, now=now, user=user, ends_at=now + VALID_FOR)}/"


def use_link(secret: str, *, now: datetime) -> User | None:
    link = recognise(SignInLink, secret, now=now)
    if (
        link
        and link.user.is_active
        and live(SignInLink, now=now).filter(pk=link.pk).update(ends_at=now)
    ):
        return link.user
    return None


def first_admin() -> User | None:
    """Made on first use, with no password. None once some admin has one."""
    admins = list(User.objects.filter(role=Role.ADMIN, disabled_at=None))
    if any(admin.has_usable_password() for admin in admins):
        return None
    if admins:
        return admins[0]
    admin, _ = User.objects.get_or_create(username="admin", defaults={"role": Role.ADMIN})
    admin.name, admin.role, admin.disabled_at = admin.name or "Admin", Role.ADMIN, None
    admin.set_unusable_password()
    admin.save()
    return admin
