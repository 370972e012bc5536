from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.managing import require_unchanged
from tallyport.app.actions.phases import OCCUPYING, PhaseEdit, keeps_its_name, set_phases
from tallyport.app.store.models import Delivery
from tallyport.app.store.packs import known_packs
from tallyport.app.store.workflows import Workflows
from tallyport.app.web.manage.shared import (
    EditForm,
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
from tallyport.core.errors import UsageError
from tallyport.core.schema import Phase

_PARTS = ("name", "hours", "owner", "user", "checklist")
_LONGEST_NAME, _LONGEST_TASK = 40, 300


class PhasesForm(EditForm):
    """All the phases of a pack. Any button saves what was typed, and then does its own part."""

    new = forms.CharField(label=_("New phase"), max_length=_LONGEST_NAME, required=False)
    earlier = forms.IntegerField(required=False, min_value=1)
    remove = forms.IntegerField(required=False, min_value=0)

    def __init__(self, data: Any, pack: PackSource, phases: Sequence[Phase]) -> None:
        super().__init__(data, stored=phases)
        self._phases = phases
        owners = [("", _("Nobody in particular")), *possible_owners()]
        for at, phase in enumerate(phases):
            fields = {
                "name": forms.CharField(
                    label=_("Name"),
                    max_length=max(_LONGEST_NAME, len(phase.name)),
                    disabled=keeps_its_name(phase.name, pack),
                ),
                "hours": hours_field(),
                "owner": forms.CharField(label=_("Team"), max_length=60, required=False),
                "user": forms.TypedChoiceField(
                    label=_("Who gets the card"),
                    choices=owners,
                    coerce=int,
                    empty_value=None,
                    required=False,
                ),
                "checklist": forms.CharField(
                    label=_("Checklist, one item a line"),
                    required=False,
                    widget=forms.Textarea({"rows": max(2, len(phase.checklist) + 1)}),
                ),
            }
            shown = {"hours": plain_hours(phase.hours), "checklist": "\n".join(phase.checklist)}
            for part, field in fields.items():
                field.initial = shown.get(part, getattr(phase, part))
                self.fields[f"{part}_{at}"] = field

    def of(self, at: int) -> dict[str, forms.BoundField]:
        return {part: self[f"{part}_{at}"] for part in _PARTS}

    def edits(self) -> list[PhaseEdit]:
        given = self.cleaned_data
        edits = [self._edit(at, phase) for at, phase in enumerate(self._phases)]
        if (at := given["earlier"]) and at < len(edits):
            edits[at - 1], edits[at] = edits[at], edits[at - 1]
        edits = [edit for at, edit in enumerate(edits) if at != given["remove"]]
        if name := " ".join(given["new"].split()):
            edits.append(PhaseEdit(None, Phase(name=name, after_publishing=True)))
        return edits

    def _edit(self, at: int, phase: Phase) -> PhaseEdit:
        given = {part: self.cleaned_data[f"{part}_{at}"] for part in _PARTS}
        tasks = dict.fromkeys(filter(None, map(str.strip, given["checklist"].splitlines())))
        if any(len(task) > _LONGEST_TASK for task in tasks):
            message = _("A checklist item can have up to %(most)s characters.")
            raise UsageError(message % {"most": _LONGEST_TASK})
        given |= {"checklist": list(tasks), "name": " ".join(given["name"].split())}
        return PhaseEdit(phase.name, Phase(**given, after_publishing=phase.after_publishing))


@managing()
def first_pack(request: Request) -> HttpResponse:
    return redirect("manage_phases", pack=next(iter(known_packs())))


@managing("GET", "POST")
def phases(request: Request, pack: str) -> HttpResponse:
    source = pack_or_404(pack)
    stored = Workflows([pack]).phases(source)
    if data := sent(request):
        # Fields are numbered by position, so those of an older list must not be laid over this.
        require_unchanged(stored, seen=data.get("seen", ""))
    form = PhasesForm(data, source, stored)

    def save() -> None:
        set_phases(source, form.edits(), seen=form.cleaned_data["seen"], work=request.work)

    if succeeds(form, save):
        return saved(request)
    cards = Delivery.objects.filter(pack=pack, state__in=OCCUPYING)
    counts = dict(cards.values_list("phase").annotate(Count("id")))
    rows = [
        {
            "phase": phase,
            "fields": form.of(at),
            "cards": counts.get(phase.name, 0),
            "may_rise": phase.after_publishing and at > 0 and stored[at - 1].after_publishing,
            "may_sink": phase.after_publishing and at < len(stored) - 1,
        }
        for at, phase in enumerate(stored)
    ]
    facts = {"form": form, "rows": rows, "pack": pack, "packs": known_packs()}
    return render(request, "manage/phases.html", facts)
