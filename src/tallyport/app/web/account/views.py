from __future__ import annotations

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tallyport.app.actions.sign_in import use_link
from tallyport.app.actions.users import change_own_details
from tallyport.app.store.models import SignInLink
from tallyport.app.store.secrets import recognise
from tallyport.app.web.account.forms import ProfileForm, SignInForm
from tallyport.app.web.pages import Request, page, public
from tallyport.core.access import Right

_BY_LINK = "signed_in_by_link"

sign_in = public(LoginView.as_view(template_name="account/sign_in.html", form_class=SignInForm))


@public
def sign_in_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a click uses the link up: chat programs open links to make previews."""
    now = timezone.now()
    if request.method == "POST" and (user := use_link(secret, now=now)):
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        request.session[_BY_LINK] = True
        return redirect("board")
    link = recognise(SignInLink, secret, now=now)
    person = link.user if link and link.user.is_active else None
    return render(request, "account/link.html", {"person": person}, status=200 if person else 404)


@page(Right.SEE, "POST")
def sign_out(request: Request) -> HttpResponse:
    logout(request)
    return redirect("sign_in")


@page(Right.SEE, "GET", "POST")
def account(request: Request) -> HttpResponse:
    user, part = request.user, request.POST.get("part")
    own = {"name": user.name, "email": user.email, "language": user.language}
    profile = ProfileForm(request.POST if part == "profile" else None, initial=own)
    knows_none = request.session.get(_BY_LINK) or not user.has_usable_password()
    kind = SetPasswordForm if knows_none else PasswordChangeForm
    password = kind(user, request.POST if part == "password" else None)
    if profile.is_valid():
        change_own_details(user, **profile.cleaned_data, work=request.work)
    elif password.is_valid():
        update_session_auth_hash(request, password.save())
        request.session.pop(_BY_LINK, None)
    else:
        return render(request, "account/account.html", {"profile": profile, "password": password})
    messages.success(request, _("Saved."))
    return redirect("account")
