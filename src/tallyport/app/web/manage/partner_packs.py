"""How one partner's deliveries of one pack are expected, timed, checked and read."""

from __future__ import annotations

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions import upload_links
from tallyport.app.actions.partners import change_thresholds, expect, expected_day
from tallyport.app.actions.phases import partner_phases, set_partner_phases
from tallyport.app.stages.line import Stage
from tallyport.app.store.layouts import TABLES, latest_layouts
from tallyport.app.store.models import Partner, UploadLink
from tallyport.app.store.packs import known_packs
from tallyport.app.store.secrets import live
from tallyport.app.store.workflows import Workflows
from tallyport.app.web.manage.shared import (
    EditForm,
    full_address,
    hours_field,
    managing,
    pack_or_404,
    plain_hours,
    possible_owners,
    saved,
    sent,
    succeeds,
)
from tallyport.app.web.pages import Request
from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.errors import UsageError
from tallyport.core.settings import check_setting


class ExpectationForm(EditForm):
    day = forms.IntegerField(
        label=_("Expected by this day of each month"),
        help_text=_("If nothing has come by then, a card says so. Leave it empty to expect none."),
        min_value=1,
        max_value=31,
        required=False,
    )


class BudgetsForm(EditForm):
    def __init__(self, data: Any, partner: Partner, pack: PackSource) -> None:
        own = partner_phases(partner, pack)
        super().__init__(data, stored=own)
        self._phases = Workflows([pack.name]).phases(pack)
        owners = [("", _("As usual")), *possible_owners(partner.pk)]
        for phase in self._phases:
            hours = hours_field()
            hours.widget.attrs |= {"placeholder": plain_hours(phase.hours)}
            hours.initial = plain_hours(own.get(phase.name, {}).get("hours"))
            user = forms.TypedChoiceField(
                label=_("Who gets the card"),
                choices=owners,
                coerce=int,
                empty_value=None,
                required=False,
                initial=own.get(phase.name, {}).get("user"),
            )
            for part, field in (("hours", hours), ("user", user)):
                field.widget.attrs["aria-label"] = f"{label(phase.name)}: {field.label}"
                self.fields[f"{part}_{phase.name}"] = field

    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(p.name, self[f"hours_{p.name}"], self[f"user_{p.name}"]) for p in self._phases]

    def own(self) -> dict[str, dict[str, Any]]:
        return {
            p.name: {part: self.cleaned_data[f"{part}_{p.name}"] for part in ("hours", "user")}
            for p in self._phases
        }


class ThresholdsForm(EditForm):
    def __init__(self, data: Any, partner: Partner, pack: PackSource) -> None:
        own = partner.settings.get(pack.name, {})
        super().__init__(data, stored=own)
        self._known = load_pack(pack).schema.settings
        for name, setting in self._known.items():
            self.fields[f"value_{name}"] = forms.CharField(
                label=label(name),
                help_text=translate_sentence(setting.description),
                required=False,
                max_length=500,
                initial=own.get(name),
                widget=forms.TextInput({"placeholder": setting.default}),
            )

    def clean(self) -> None:
        for name, value in self.values().items():
            try:
                check_setting(name, value or self._known[name].default, known=self._known)
            except UsageError:
                message = _("This cannot be used. Write it like the usual value: %(usual)s")
                usual = self._known[name].default or "–"
                self.add_error(f"value_{name}", message % {"usual": usual})

    def values(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(f"value_{name}", "") for name in self._known}


@managing("GET", "POST")
def partner_pack(request: Request, partner_id: int, pack: str) -> HttpResponse:
    partner, source = get_object_or_404(Partner, pk=partner_id), pack_or_404(pack)
    day, schema = expected_day(partner, source), load_pack(source).schema
    expectation = ExpectationForm(sent(request, "expectation"), stored=day, initial={"day": day})
    budgets = BudgetsForm(sent(request, "budgets"), partner, source)
    thresholds = ThresholdsForm(sent(request, "thresholds"), partner, source)
    by: dict[str, Any] = {"seen": request.POST.get("seen", ""), "work": request.work}
    if (
        succeeds(
            expectation, lambda: expect(partner, source, expectation.cleaned_data["day"], **by)
        )
        or succeeds(budgets, lambda: set_partner_phases(partner, source, budgets.own(), **by))
        or succeeds(
            thresholds, lambda: change_thresholds(partner, source, thresholds.values(), **by)
        )
    ):
        return saved(request)
    facts = {
        "partner": partner,
        "pack": pack,
        "packs": known_packs(),
        "expectation": expectation,
        "budgets": budgets,
        "thresholds": thresholds if schema.settings else None,
        "links": _links(partner, pack),
        "stages": list(Stage),
        "has_layouts": schema.reads != "documents",
        "layouts": partner.layouts.filter(pack=pack, reads=TABLES).order_by("-id")[:100],
        "in_use": {layout.pk for layout in latest_layouts(partner.pk, pack)},
    }
    return render(request, "manage/partner_pack.html", facts)


@managing("POST")
def new_link(request: Request, partner_id: int, pack: str) -> HttpResponse:
    partner = get_object_or_404(Partner, pk=partner_id)
    path = upload_links.make_upload_link(partner, pack_or_404(pack), work=request.work)
    facts = {"partner": partner, "pack": pack, "links": _links(partner, pack)}
    return render(
        request, "manage/links_panel.html", facts | {"secret": full_address(request, path)}
    )


@managing("POST")
def revoke_link(request: Request, link_id: int) -> HttpResponse:
    link = get_object_or_404(UploadLink, pk=link_id)
    upload_links.revoke_upload_link(link, work=request.work)
    return redirect("manage_partner_pack", partner_id=link.partner_id, pack=link.pack)


def _links(partner: Partner, pack: str) -> QuerySet[UploadLink]:
    return live(UploadLink, now=timezone.now()).filter(partner=partner, pack=pack).order_by("-id")
