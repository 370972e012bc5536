from __future__ import annotations

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions import users as actions
from tallyport.app.actions.sign_in import VALID_FOR, sign_in_link
from tallyport.app.reports.choices import partners_by_title
from tallyport.app.store.models import Partner, User
from tallyport.app.web.account.forms import email_field
from tallyport.app.web.manage.shared import EditForm, full_address, managing, saved, sent, succeeds
from tallyport.app.web.pages import Request
from tallyport.core.access import Role
from tallyport.core.errors import UsageError

_ROLES = {
    Role.DATA_TEAM: _("Uploads files, reviews them and works on cards. Sees tax ids."),
    Role.ANALYST: _("Uploads files, writes reports and works on cards."),
    Role.LEADERSHIP: _("Sees the board, indicators and reports, and changes nothing."),
    Role.ADMIN: _("Does everything, for every partner, and manages these settings."),
}


class UserForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=150)
    username = forms.CharField(
        label=_("User name"), max_length=150, help_text=_("What they type to sign in.")
    )
    email = email_field()
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("As the browser")), *settings.LANGUAGES],
    )
    role = forms.ChoiceField(choices=[(role.value, role.value) for role in _ROLES])
    limited = forms.BooleanField(required=False)
    partners = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, user: User | None) -> None:
        shown = actions.Profile.of(user) if user else actions.Profile("", Role.DATA_TEAM)
        initial = {
            "name": shown.name,
            "email": shown.email,
            "role": shown.role,
            "language": shown.language,
            "limited": shown.partner_ids is not None,
            "partners": shown.partner_ids,
        }
        super().__init__(data, stored=shown, initial=initial)
        partners = partners_by_title()
        self.fields["partners"].choices = [(p.pk, p.title) for p in partners]  # type: ignore[attr-defined]
        if user:
            del self.fields["username"]

    def profile(self) -> actions.Profile:
        given = self.cleaned_data
        limited = given["limited"] and given["role"] != Role.ADMIN
        if limited and not given["partners"]:
            raise UsageError(_("Choose at least one partner, or allow them all."))
        partner_ids = sorted(set(given["partners"])) if limited else None
        role = Role(given["role"])
        return actions.Profile(given["name"], role, given["language"], partner_ids, given["email"])


@managing()
def start(request: Request) -> HttpResponse:
    return redirect("manage_users")


@managing()
def users(request: Request) -> HttpResponse:
    people = User.objects.order_by(F("disabled_at").desc(nulls_first=True), "name")
    titles = {partner.pk: partner.title for partner in Partner.objects.all()}
    rows = [(u, [titles[pk] for pk in u.partner_ids or [] if pk in titles]) for u in people]
    return render(request, "manage/users.html", {"rows": rows})


@managing("GET", "POST")
def new_user(request: Request) -> HttpResponse:
    form, added = UserForm(sent(request), None), list[User]()

    def add() -> None:
        username = form.cleaned_data["username"]
        added.append(actions.add_user(username, form.profile(), work=request.work))

    if succeeds(form, add):
        messages.success(request, _("Added. Now send them a sign-in link."))
        return redirect("manage_user", user_id=added[0].pk)
    return render(request, "manage/user.html", {"form": form, "roles": _ROLES})


@managing("GET", "POST")
def user(request: Request, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = UserForm(sent(request), person)

    def change() -> None:
        seen = form.cleaned_data["seen"]
        actions.change_user(person, form.profile(), seen=seen, work=request.work)

    if succeeds(form, change):
        stepped_down = person == request.user and form.profile().role != Role.ADMIN
        return redirect("/") if stepped_down else saved(request)
    facts = {"person": person, "is_last_admin": actions.is_last_admin(person)}
    return render(request, "manage/user.html", {"form": form, "roles": _ROLES, **facts})


@managing("POST")
def disable(request: Request, user_id: int) -> HttpResponse:
    actions.disable_user(get_object_or_404(User, pk=user_id), work=request.work)
    return redirect("manage_user", user_id=user_id)


@managing("POST")
def enable(request: Request, user_id: int) -> HttpResponse:
    actions.enable_user(get_object_or_404(User, pk=user_id), work=request.work)
    return redirect("manage_user", user_id=user_id)


@managing("POST")
def link(request: Request, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id, disabled_at=None)
    secret = full_address(request, sign_in_link(person, work=request.work))
    facts = {"person": person, "secret": secret, "days": VALID_FOR.days}
    return render(request, "manage/sign_in_panel.html", facts)
