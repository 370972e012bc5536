"""What the management pages share."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.managing import fingerprint, require_manager
from tallyport.app.address import site_address
from tallyport.app.reports.choices import card_workers
from tallyport.app.store.packs import known_packs
from tallyport.app.web.pages import Request, View, page
from tallyport.app.wording.formats import current_locale
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.senders import parse_country
from tallyport.core.text import fold

Choices = list[tuple[str, str]]


def managing(*methods: str) -> Callable[[View], View]:
    """As `page`, for admins. These pages show every partner, so they take no limited person."""

    def decorate(view: View) -> View:
        @wraps(view)
        def unlimited(request: Request, **parts: Any) -> HttpResponseBase:
            require_manager(request.access)
            return view(request, **parts)

        return page(Right.MANAGE, *methods)(unlimited)

    return decorate


class EditForm(forms.Form):
    """Carries a fingerprint of the stored values that it showed."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, stored: object, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["seen"].initial = fingerprint(stored)


def sent(request: Request, part: str | None = None) -> Any:
    """The posted data, if it is for this one of the page's forms."""
    is_ours = request.method == "POST" and part in (None, request.POST.get("part"))
    return request.POST if is_ours else None


def succeeds(form: forms.Form, act: Callable[[], object], *also: type[Exception]) -> bool:
    """A mistake that the action finds is shown on the form, so that nothing typed is lost."""
    if not form.is_valid():
        return False
    shown: tuple[type[Exception], ...] = (UsageError, *also)
    try:
        act()
    except shown as mistake:
        form.add_error(None, str(mistake))
        return False
    return True


def saved(request: Request) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(request.path)


def pack_or_404(name: str) -> PackSource:
    if source := known_packs().get(name):
        return source
    raise Http404


def full_address(request: Request, path: str) -> str:
    public = site_address("")
    return public + path if public else request.build_absolute_uri(path)


def possible_owners(partner_id: int | None = None) -> Choices:
    return [(str(person.pk), person.name) for person in card_workers(partner_id)]


def countries() -> Choices:
    found = []
    for code, name in current_locale().territories.items():
        with suppress(UsageError):
            found.append((parse_country(code), name))
    return sorted(found, key=lambda choice: fold(choice[1]))


def hours_field() -> forms.FloatField:
    label = _("Budget, in working hours")
    return forms.FloatField(label=label, required=False, min_value=0.1, max_value=10_000)


def plain_hours(hours: float | None) -> str:
    return "" if hours is None else f"{hours:g}"
