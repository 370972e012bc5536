"""Settings: the teams that get a digest."""

from __future__ import annotations

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.digest_teams import TeamSpec, remove_team, save_team, send_test
from tallyport.app.mail import MailError, is_mail_set_up, load_mailer
from tallyport.app.reports.choices import partners_by_title
from tallyport.app.reports.digest.readers import members_of, readers_of, teams
from tallyport.app.store.models import Team, User
from tallyport.app.store.office_day import office_zone
from tallyport.app.store.packs import known_packs
from tallyport.app.web.manage.shared import EditForm, managing, sent, succeeds
from tallyport.app.web.pages import Request
from tallyport.app.wording.labels import label

_MOST_ADDRESSES = 50


def _ticks(coerce: Any) -> forms.TypedMultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(coerce=coerce, required=False, widget=widget)


class TeamForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    hour = forms.TypedChoiceField(
        label=_("Sent at"), coerce=int, choices=[(hour, f"{hour:02}:00") for hour in range(24)]
    )
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Each member's own")), *settings.LANGUAGES],
    )
    member_ids = _ticks(int)
    addresses = forms.CharField(
        label=_("Other addresses"),
        help_text=_("One on each line. An address with no account sees what leadership sees."),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2}),
    )
    packs = _ticks(str)
    limited = forms.BooleanField(required=False)
    partner_ids = _ticks(int)

    def __init__(self, data: Any, team: Team) -> None:
        stored, self._packs = TeamSpec.of(team), list(known_packs())
        initial = asdict(stored) | {
            "addresses": "\n".join(team.addresses),
            "packs": team.packs or self._packs,
            "limited": team.partner_ids is not None,
        }
        super().__init__(data, stored=stored, initial=initial)
        self.fields["hour"].help_text = office_zone().key
        partners = partners_by_title()
        choices = {
            "member_ids": [(u.pk, u.name) for u in User.objects.filter(disabled_at=None)],
            "packs": [(pack, label(pack)) for pack in self._packs],
            "partner_ids": [(partner.pk, partner.title) for partner in partners],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]

    def clean_addresses(self) -> list[str]:
        addresses = re.findall(r"[^\s,;]+", self.cleaned_data["addresses"])
        if len(addresses) > _MOST_ADDRESSES:
            message = _("A team takes up to %(n)s addresses. Use a mailing list for more.")
            raise forms.ValidationError(message % {"n": _MOST_ADDRESSES})
        for address in addresses:
            try:
                forms.EmailField(max_length=254).clean(address)
            except forms.ValidationError:
                message = _("“%(address)s” is not an email address.")
                raise forms.ValidationError(message % {"address": address[:80]}) from None
        return addresses

    def spec(self) -> TeamSpec:
        given = self.cleaned_data
        return TeamSpec(
            " ".join(given["name"].split()),
            sorted(set(given["member_ids"])),
            given["addresses"],
            None if set(given["packs"]) == set(self._packs) else sorted(set(given["packs"])),
            sorted(set(given["partner_ids"])) if given["limited"] else None,
            given["language"],
            given["hour"],
        )


@managing()
def team_list(request: Request) -> HttpResponse:
    facts: dict[str, Any] = {
        "rows": [(team, readers_of(team), members_of(team).filter(email="")) for team in teams()],
        "zone": office_zone().key,
    }
    try:
        facts["mailer"] = load_mailer() if is_mail_set_up() else None
    except MailError as error:
        facts["mistake"] = str(error)
    return render(request, "digests/teams.html", facts)


@managing("GET", "POST")
def edit(request: Request, team_id: int | None = None) -> HttpResponse:
    team = _team(team_id)
    form = TeamForm(sent(request), team)

    def save() -> None:
        save_team(team, form.spec(), seen=form.cleaned_data["seen"], work=request.work)

    if succeeds(form, save):
        messages.success(request, _("Saved."))
        return redirect("manage_digests")
    return render(request, "digests/team.html", {"form": form, "team": team})


@managing("POST")
def test(request: Request, team_id: int | None = None) -> HttpResponse:
    send_test(_team(team_id), request.user, work=request.work)
    messages.success(request, _("A test was sent to %(to)s.") % {"to": request.user.email})
    return redirect("manage_digests")


@managing("POST")
def remove(request: Request, team_id: int) -> HttpResponse:
    remove_team(_team(team_id), work=request.work)
    return redirect("manage_digests")


def _team(team_id: int | None) -> Team:
    return Team() if team_id is None else get_object_or_404(Team, pk=team_id)
