"""Adding people, and changing what they may do."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.store.models import ApiToken, SignInLink, User
from tallyport.app.store.secrets import live
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right, Role
from tallyport.core.errors import UsageError


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    role: Role
    language: str = ""
    partner_ids: list[int] | None = None
    email: str = ""

    @classmethod
    def of(cls, user: User) -> Profile:
        return cls(user.name, Role(user.role), user.language, user.partner_ids, user.email)


def add_user(username: str, profile: Profile, *, work: Work) -> User:
    """With no password: a sign-in link lets the person choose one."""
    require_manager(work.access)
    user = User(username=User.normalize_username(username).strip().lower(), **_columns(profile))
    if not re.fullmatch(r"[\w.@+-]{1,150}", user.username):
        raise UsageError(_("A user name has only letters, digits and . @ + - _, with no spaces."))
    user.set_unusable_password()
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise UsageError(_("Someone already has this user name.")) from error
    return user


def change_user(user: User, profile: Profile, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    with transaction.atomic():
        if profile.role != Role.ADMIN:
            _require_another_admin(user)
        require_unchanged(Profile.of(User.objects.select_for_update().get(pk=user.pk)), seen=seen)
        User.objects.filter(pk=user.pk).update(**_columns(profile))


def change_own_details(user: User, *, name: str, email: str, language: str, work: Work) -> None:
    work.access.require(Right.SEE)
    User.objects.filter(pk=user.pk).update(name=name, email=email, language=language)


def disable_user(user: User, *, work: Work) -> None:
    """Links and tokens end for good, so that enabling the person does not bring them back."""
    require_manager(work.access)
    now = work.clock()
    with transaction.atomic():
        _require_another_admin(user)
        User.objects.filter(pk=user.pk, disabled_at=None).update(disabled_at=now)
        live(SignInLink, now=now).filter(user=user).update(ends_at=now)
        live(ApiToken, now=now).filter(user=user).update(ends_at=now)


def enable_user(user: User, *, work: Work) -> None:
    require_manager(work.access)
    User.objects.filter(pk=user.pk).update(disabled_at=None)


def is_last_admin(user: User) -> bool:
    return list(User.objects.filter(role=Role.ADMIN, disabled_at=None)[:2]) == [user]


def _require_another_admin(user: User) -> None:
    # Locked, or two admins could each remove the other.
    list(User.objects.select_for_update().filter(role=Role.ADMIN).order_by("id"))
    if is_last_admin(user):
        raise UsageError(_("This is the only admin. Make someone else an admin first."))


def _columns(profile: Profile) -> dict[str, object]:
    return asdict(replace(profile, partner_ids=None) if profile.role == Role.ADMIN else profile)
