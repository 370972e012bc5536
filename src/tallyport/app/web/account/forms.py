from __future__ import annotations

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return str((credentials or request.POST).get("username") or "").strip().lower()


class SignInForm(AuthenticationForm):
    error_messages = {  # noqa: RUF012
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }

    def clean_username(self) -> str:
        return str(self.cleaned_data["username"]).lower()


def email_field() -> forms.EmailField:
    purpose = _("For the daily digest.")
    return forms.EmailField(label=_("Email"), help_text=purpose, required=False, max_length=254)


class ProfileForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    email = email_field()
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("As the browser")), *settings.LANGUAGES],
    )
