from __future__ import annotations

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.tokens import make_token, revoke_token
from tallyport.app.store.models import ApiToken
from tallyport.app.store.secrets import live
from tallyport.app.web.manage.shared import sent
from tallyport.app.web.pages import Request, is_partial, page
from tallyport.core.access import Right


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)


@page(Right.SEE, "GET", "POST")
def tokens(request: Request) -> HttpResponse:
    form, secret = TokenForm(sent(request)), ""
    if form.is_valid():
        secret = make_token(request.user, form.cleaned_data["name"], work=request.work)
        form = TokenForm()
    own = live(ApiToken, now=timezone.now()).filter(user=request.user).order_by("-id")
    template = "manage/tokens_panel.html" if is_partial(request) else "manage/tokens.html"
    return render(request, template, {"form": form, "secret": secret, "tokens": own})


@page(Right.SEE, "POST")
def revoke(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.api_tokens, pk=token_id)
    revoke_token(request.user, token.pk, work=request.work)
    return redirect("tokens")
