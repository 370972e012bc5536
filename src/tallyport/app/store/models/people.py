from __future__ import annotations

from functools import cached_property

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from tallyport.core.access import RIGHTS, Access, Role


class User(AbstractBaseUser):
    USERNAME_FIELD = "username"

    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=150)
    email = models.EmailField(blank=True)
    role = models.CharField(max_length=20)
    language = models.CharField(max_length=10, blank=True)
    """Empty for the browser's."""
    partner_ids = models.JSONField(null=True)
    """None for every partner, including those yet to come."""
    disabled_at = models.DateTimeField(null=True)

    objects = BaseUserManager()

    class Meta:
        ordering = ("name", "id")
        constraints = (
            models.CheckConstraint(
                name="role_known", condition=models.Q(role__in=sorted(map(str, Role)))
            ),
        )

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.disabled_at is None

    @cached_property
    def access(self) -> Access:
        partners = None if self.partner_ids is None else frozenset(self.partner_ids)
        return Access(RIGHTS[Role(self.role)], partners)

    @property
    def initials(self) -> str:
        words = self.name.split()
        return "".join(word[0] for word in (words[:1] + words[1:][-1:])).upper()


class Secret(models.Model):
    """Only its hash is kept, so it is shown once."""

    sha256 = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True)
    """When it expires, or was revoked or used up."""

    class Meta:
        abstract = True


class SignInLink(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")


class ApiToken(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)


class UploadLink(Secret):
    partner = models.ForeignKey("Partner", models.CASCADE, related_name="upload_links")
    pack = models.CharField(max_length=100)
